package dev.footfall.pipelines.internal;

import static com.google.common.base.Preconditions.checkState;
import static dev.footfall.pipelines.internal.Figures.line;

import dev.footfall.extract.internal.ExtractJob;
import dev.footfall.extract.internal.Extraction;
import dev.footfall.extract.internal.Tally;
import dev.footfall.extract.internal.Tally.Count;
import dev.footfall.options.ExtractOptions;
import dev.footfall.options.internal.ExtractSettings;
import dev.footfall.options.internal.FlagValues;
import dev.footfall.shuffle.internal.Progress;
import java.io.IOException;
import java.util.List;
import org.apache.beam.sdk.Pipeline;

/** Chosen columns of raw events, perhaps sampled, decoded or joined with outside data. */
public final class Extract extends Command<ExtractOptions> {
  public Extract() {
    super(
        "extract",
        ExtractOptions.class,
        "Writes chosen columns of any input of analyze as Parquet or CSV, and joins outside data to them.",
        "--input=feeds/ --output=hits/ --select=visitor_id,date_time,browser --lookups --join=crm.csv --on=mcvisid");
  }

  @Override
  protected void run(ExtractOptions options, Console console) throws IOException {
    if (!extract(options, /* mayCut= */ true, console)) {
      checkState(extract(options, /* mayCut= */ false, console), "a whole file left a doubt");
    }
  }

  /** False if a large file's parts leave a doubt that only the whole can settle. */
  private static boolean extract(ExtractOptions options, boolean mayCut, Console console)
      throws IOException {
    List<String> inputs = FlagValues.required(options.getInput(), "input", "FILES");
    String output = FlagValues.required(options.getOutput(), "output", "FOLDER");
    Extraction extraction = ExtractSettings.extraction(options);
    try (ExtractJob job =
        new ExtractJob(
            inputs, output, extraction, mayCut, options, mayCut ? console::warn : repeated -> {})) {
      Pipeline pipeline = Pipeline.create(options);
      job.addTo(pipeline);
      Progress progress = job.progress(console::progress);
      try (progress) {
        Engines.runToEnd(pipeline);
      }
      Tally tally = job.publish().orElse(null);
      if (tally == null) {
        return false;
      }
      tally.warnings().forEach(console::warn);
      printRows(tally, console);
      if (extraction.outside() != null) {
        printJoin(tally, console);
      }
      console.print("\nThe extract is in " + job.destination());
      return true;
    }
  }

  private static void printRows(Tally tally, Console console) {
    console.print(line(tally.get(Count.READ), "rows read"));
    console.print(line(tally.get(Count.WRITTEN), "written"));
    printAny(
        tally.get(Count.EXCLUDED), "excluded by Adobe or as robots; --raw keeps them", console);
    printAny(tally.get(Count.SAMPLED_OUT), "sampled out", console);
    tally
        .firstReject()
        .ifPresent(
            first ->
                console.print(
                    line(tally.get(Count.REJECTED), "rejected, to _rejects/; such as " + first)));
  }

  private static void printJoin(Tally tally, Console console) {
    console.print("\nHits");
    console.print(line(tally.get(Count.HITS_MATCHED), "matched"));
    console.print(line(tally.get(Count.HITS_UNMATCHED), "unmatched"));
    printAny(tally.get(Count.HITS_WITHOUT_KEY), "unmatched, with a blank or zero key", console);
    console.print("Rows of the joined file");
    console.print(line(tally.get(Count.OUTSIDE_MATCHED), "matched"));
    long unmatched = tally.get(Count.OUTSIDE_UNMATCHED);
    console.print(
        line(unmatched, unmatched == 0 ? "unmatched" : "unmatched, listed in _unmatched/"));
    printAny(tally.get(Count.OUTSIDE_WITHOUT_KEY), "unmatched, with a blank or zero key", console);
    if (tally.get(Count.HITS_MATCHED) == 0 && tally.get(Count.WRITTEN) > 0) {
      console.warn("No hit matched. Keys are compared as text: check --on, and any leading zeros.");
    }
  }

  private static void printAny(long count, String label, Console console) {
    if (count > 0) {
      console.print(line(count, label));
    }
  }
}
