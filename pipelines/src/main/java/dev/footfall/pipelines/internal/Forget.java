package dev.footfall.pipelines.internal;

import static java.util.Objects.requireNonNullElse;

import dev.footfall.folder.internal.ResultFolder;
import dev.footfall.forget.internal.ForgetJob;
import dev.footfall.forget.internal.ForgetManifest;
import dev.footfall.forget.internal.VisitorList;
import dev.footfall.options.ForgetOptions;
import dev.footfall.options.internal.AnalyzeSettings;
import dev.footfall.options.internal.FlagValues;
import dev.footfall.options.internal.RuleJars;
import java.io.IOException;
import java.nio.charset.Charset;
import java.time.Instant;
import java.util.Locale;
import org.apache.beam.sdk.Pipeline;

/** Erases visitors from an output folder, and keeps them out of it. */
public final class Forget extends Command<ForgetOptions> {
  public Forget() {
    super(
        "forget",
        ForgetOptions.class,
        "Erases visitors from the tables and state of analyze, and keeps them out of later runs.",
        "--input=tables/ --visitors=ids.txt");
  }

  @Override
  protected void run(ForgetOptions options, Console console) throws IOException {
    RuleJars.checkAndStage(options);
    String input = FlagValues.onlyInput(options, "FOLDER");

    VisitorList visitors =
        VisitorList.read(
            FlagValues.required(options.getVisitors(), "visitors", "FILE"),
            Charset.forName(
                FlagValues.encoding(requireNonNullElse(options.getEncoding(), "UTF-8"))));
    ResultFolder folder = ResultFolder.openAnalyzed(input);
    ForgetJob job =
        new ForgetJob(
            folder, visitors, AnalyzeSettings.rulesOf(folder.ledger().flags()), Instant.now());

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
    manifest.erasedRows().forEach((table, rows) -> console.print(Figures.line(rows, table)));
  }
}
