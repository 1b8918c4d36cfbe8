package dev.footfall.examples;

import dev.footfall.event.Event;
import dev.footfall.event.Visitor;
import dev.footfall.fold.KeyByVisitor;
import dev.footfall.fold.SortByTime;
import dev.footfall.source.ReadEvents;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.TextIO;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.transforms.Count;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.TypeDescriptors;

/** A batch with no rule: how often visitors go from each page to each other page. */
public final class CountNextPages {
  private CountNextPages() {}

  /** Runs the pipeline to its end. */
  public static void main(String... args) {
    FileOptions options =
        PipelineOptionsFactory.fromArgs(args).withValidation().as(FileOptions.class);
    Pipeline pipeline = Pipeline.create(options);
    pipeline
        .apply("Read", ReadEvents.from(options.getInput()))
        .output()
        .apply("Key", KeyByVisitor.create())
        .apply("Sort", SortByTime.create())
        .apply("Pair", ParDo.of(new PairPagesFn()))
        .apply("Count", Count.perElement())
        .apply(
            "Format",
            MapElements.into(TypeDescriptors.strings())
                .via(count -> count.getValue() + " " + count.getKey()))
        .apply("Write", TextIO.write().to(options.getOutput()).withoutSharding());
    pipeline.run().waitUntilFinish();
  }

  private static final class PairPagesFn extends DoFn<KV<Visitor, Iterable<Event>>, String> {
    private static final long serialVersionUID = 1;

    @ProcessElement
    public void process(@Element KV<Visitor, Iterable<Event>> visitor, OutputReceiver<String> out) {
      String previous = null;
      for (Event event : visitor.getValue()) {
        String page = event.pageName();
        if (page != null) {
          if (previous != null && !previous.equals(page)) {
            out.output(previous + " > " + page);
          }
          previous = page;
        }
      }
    }
  }
}
