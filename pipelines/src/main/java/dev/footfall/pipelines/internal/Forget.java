package dev.footfall.pipelines.internal;

import static java.util.Objects.requireNonNullElse;

import dev.footfall.folder.internal.ResultFolder;
import dev.footfall.forget.internal.ForgetJob;
import dev.footfall.forget.internal.ForgetManifest;
import dev.footfall.forget.internal.VisitorList;
import dev.footfall.options.ForgetOptions;
import dev.footfall.options.internal.FlagValues;
import dev.footfall.source.UnusableInputException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptions;

/** Erases visitors from an output folder, and keeps them out of it. */
public final class Forget implements Command {
  @Override
  public String name() {
    return "forget";
  }

  @Override
  public String summary() {
    return "Erases visitors from the tables and state of analyze, and keeps them out of later runs.";
  }

  @Override
  public String example() {
    return "--input=tables/ --visitors=ids.txt";
  }

  @Override
  public Class<? extends PipelineOptions> options() {
    return ForgetOptions.class;
  }

  @Override
  public void run(PipelineOptions all, Console console) throws IOException {
    ForgetOptions options = all.as(ForgetOptions.class);
    List<String> inputs = FlagValues.required(options.getInput(), "input", "FOLDER");
    if (inputs.size() > 1) {
      throw new UnusableInputException("forget changes one folder. Give --input once.");
    }
    VisitorList visitors =
        VisitorList.read(
            FlagValues.required(options.getVisitors(), "visitors", "FILE"),
            Charset.forName(
                FlagValues.encoding(requireNonNullElse(options.getEncoding(), "UTF-8"))));
    ResultFolder folder = ResultFolder.openAnalyzed(inputs.get(0));
    ForgetJob job = new ForgetJob(folder, visitors, Instant.now());

    ForgetJob.Prepared prepared =
        folder.stage(
            job.staging(),
            () -> {
              Pipeline pipeline = Pipeline.create(options);
              job.addTo(pipeline);
              Engines.runToEnd(pipeline);
              return job.prepare();
            });
    folder.commit(prepared.commit());

    prepared.manifest().warnings().forEach(console::warn);
    print(prepared.manifest(), console);
    console.print("\nLater runs and rebuilds of " + folder.root() + " leave them out.");
  }

  private static void print(ForgetManifest manifest, Console console) {
    ForgetManifest.Visitors visitors = manifest.visitors();
    console.print(
        String.format(
            Locale.ROOT,
            "Visitors: %,d erased, %,d erased before, %,d not found.",
            visitors.erased(),
            visitors.erasedBefore(),
            visitors.notFound()));
    manifest
        .erasedRows()
        .forEach(
            (table, rows) -> console.print(String.format(Locale.ROOT, "%,16d  %s", rows, table)));
  }
}
