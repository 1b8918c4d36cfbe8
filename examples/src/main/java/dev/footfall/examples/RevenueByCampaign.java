package dev.footfall.examples;

import static java.util.Objects.requireNonNullElse;

import dev.footfall.attribution.Attribute;
import dev.footfall.attribution.Credit;
import dev.footfall.attribution.Model;
import dev.footfall.dedup.Deduplicate;
import dev.footfall.session.Sessionize;
import dev.footfall.source.ReadEvents;
import java.util.Set;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.TextIO;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.Sum;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptors;

/** The library's transforms in a chain: what each campaign earned, under the linear model. */
public final class RevenueByCampaign {
  private RevenueByCampaign() {}

  /** Runs the pipeline to its end. */
  public static void main(String... args) {
    FileOptions options =
        PipelineOptionsFactory.fromArgs(args).withValidation().as(FileOptions.class);
    Pipeline pipeline = Pipeline.create(options);
    PCollection<Credit> credits =
        pipeline
            .apply("Read", ReadEvents.from(options.getInput()))
            .output()
            .apply("Deduplicate", Deduplicate.create())
            .apply("Sessionize", Sessionize.create())
            .events()
            .apply("Attribute", Attribute.create().withModels(Set.of(Model.LINEAR)))
            .get(Attribute.CREDITS);
    credits
        .apply(
            "Key",
            MapElements.into(
                    TypeDescriptors.kvs(TypeDescriptors.strings(), TypeDescriptors.doubles()))
                .via(
                    credit ->
                        KV.of(requireNonNullElse(credit.campaign(), "(none)"), credit.revenue())))
        .apply("Sum", Sum.doublesPerKey())
        .apply(
            "Format",
            MapElements.into(TypeDescriptors.strings())
                .via(sum -> sum.getValue() + " " + sum.getKey()))
        .apply("Write", TextIO.write().to(options.getOutput()).withoutSharding());
    pipeline.run().waitUntilFinish();
  }
}
