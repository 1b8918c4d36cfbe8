package dev.footfall.examples;

import dev.footfall.dedup.Deduplicate;
import dev.footfall.fold.FoldVisitors;
import dev.footfall.source.ReadEvents;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.TextIO;
import org.apache.beam.sdk.options.Description;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.options.Validation;
import org.apache.beam.sdk.transforms.Count;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.values.TypeDescriptors;

/** A pipeline of one's own: how often each product is viewed and then not followed by an order. */
public final class CountAbandonedProducts {
  private CountAbandonedProducts() {}

  /** The flags, beside the runner's. */
  public interface Options extends PipelineOptions {
    @Description("An Adobe feed, or a table of events.")
    @Validation.Required
    String getInput();

    void setInput(String value);

    @Description("The text file to write.")
    @Validation.Required
    String getOutput();

    void setOutput(String value);
  }

  /** Runs the pipeline to its end. */
  public static void main(String... args) {
    Options options = PipelineOptionsFactory.fromArgs(args).withValidation().as(Options.class);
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
