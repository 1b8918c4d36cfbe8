package dev.footfall.pipelines.internal;

import static java.util.Objects.requireNonNullElse;

import dev.footfall.folder.internal.ResultFolder;
import dev.footfall.forget.internal.ForgetJob;
import dev.footfall.forget.internal.ForgetManifest;
import dev.footfall.forget.internal.IdList;
import dev.footfall.options.ForgetOptions;
import dev.footfall.options.internal.AnalyzeSettings;
import dev.footfall.options.internal.FlagValues;
import dev.footfall.options.internal.RuleJars;
import dev.footfall.source.UnusableInputException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.commons.io.function.IOSupplier;

/** Erases visitors and users from an output folder, and keeps them out of it. */
public final class Forget extends Command<ForgetOptions> {
  public Forget() {
    super(
        "forget",
        ForgetOptions.class,
        "Erases visitors and users from the tables and state of analyze, and keeps them out of later runs.",
        "--input=tables/ --users=customers.txt --visitors=ids.txt");
  }

  @Override
  protected void run(ForgetOptions options, Console console) throws IOException {
    RuleJars.checkAndStage(options);
    String input = FlagValues.onlyInput(options, "FOLDER");

    List<IdList> lists = new ArrayList<>();
    Charset charset =
        Charset.forName(FlagValues.encoding(requireNonNullElse(options.getEncoding(), "UTF-8")));
    if (options.getVisitors() != null) {
      lists.add(
          IdList.read(
              IdList.Kind.VISITOR,
              FlagValues.required(options.getVisitors(), "visitors", "FILE"),
              charset));
    }
    if (options.getUsers() != null) {
      lists.add(
          IdList.read(
              IdList.Kind.USER, FlagValues.required(options.getUsers(), "users", "FILE"), charset));
    }
    if (lists.isEmpty()) {
      throw new UnusableInputException(
          "Say whom to erase, with --visitors=FILE, --users=FILE or both.");
    }
    ResultFolder folder = ResultFolder.openAnalyzed(input);
    ForgetManifest manifest = erase(folder, lists, options, console);

    if (options.getVisitors() != null) {
      print("Visitors", manifest.visitors(), console);
    }
    if (options.getUsers() != null) {
      print("Users", manifest.users(), console);
    }
    printErased(manifest, console);
    if (!manifest.foundAny()) {
      throw new UnusableInputException(
          "None of the ids is in %s, so check them and the folder. Its later runs leave them out all the same."
              .formatted(folder.root()));
    }
    console.print("\nLater runs and rebuilds of " + folder.root() + " leave them out.");
  }

  /**
   * Erases the new devices on which runs have met erased users, if there are any. While a stream's
   * run is unfinished they stay due.
   */
  static void eraseDue(String root, IOSupplier<? extends PipelineOptions> options, Console console)
      throws IOException {
    ResultFolder folder = ResultFolder.openForStream(root);
    if (!folder.ledger().dueVisitors().isEmpty() && folder.streamRun() > folder.lastRun()) {
      console.print("\nErased users were seen on new devices, which are erased too.");
      printErased(erase(folder, List.of(), options.get(), console), console);
    }
  }

  private static ForgetManifest erase(
      ResultFolder folder, List<IdList> lists, PipelineOptions options, Console console)
      throws IOException {
    ForgetJob job =
        new ForgetJob(
            folder, lists, AnalyzeSettings.rulesOf(folder.ledger().flags()), Instant.now());
    ForgetJob.Prepared prepared =
        folder.stage(job.staging(), () -> job.prepare(options, Engines::runToEnd));
    folder.commit(prepared.commit());
    prepared.manifest().warnings().forEach(console::warn);
    return prepared.manifest();
  }

  private static void print(String title, ForgetManifest.Ids ids, Console console) {
    console.print(
        String.format(
            Locale.ROOT,
            "%s: %,d erased, %,d erased before, %,d not found.",
            title,
            ids.erased(),
            ids.erasedBefore(),
            ids.notFound()));
  }

  private static void printErased(ForgetManifest manifest, Console console) {
    ForgetManifest.Devices devices = manifest.devices();
    if (devices.erased() > 0) {
      console.print(
          String.format(
              Locale.ROOT,
              "Their devices: %,d erased, %,d of them shared with other users.",
              devices.erased(),
              devices.shared()));
    }
    manifest.erasedRows().forEach((table, rows) -> console.print(Figures.line(rows, table)));
  }
}
