package dev.footfall.examples;

import dev.footfall.dedup.Deduplicate;
import dev.footfall.fold.FoldVisitors;
import dev.footfall.source.ReadEvents;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.TextIO;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.transforms.Count;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.values.TypeDescriptors;

/** A pipeline of one's own: how often each product is viewed and then not followed by an order. */
public final class CountAbandonedProducts {
  private CountAbandonedProducts() {}

  /** Runs the pipeline to its end. */
  public static void main(String... args) {
    FileOptions options =
        PipelineOptionsFactory.fromArgs(args).withValidation().as(FileOptions.class);
    Pipeline pipeline = Pipeline.create(options);
    pipeline
        .apply("Read", ReadEvents.from(options.getInput()))
        .output()
        .apply("Fold", FoldVisitors.of(Deduplicate.create().rule(), new AbandonedProducts()))
        .get(AbandonedProducts.PRODUCTS)
        .apply("Count", Count.perElement())
        .apply(
            "Format",
            MapElements.into(TypeDescriptors.strings())
                .via(count -> count.getValue() + " " + count.getKey()))
        .apply("Write", TextIO.write().to(options.getOutput()).withoutSharding());
    pipeline.run().waitUntilFinish();
  }
}
