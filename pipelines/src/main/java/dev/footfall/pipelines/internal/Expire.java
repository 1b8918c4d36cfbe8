package dev.footfall.pipelines.internal;

import dev.footfall.expire.internal.ExpireJob;
import dev.footfall.folder.internal.ResultFolder;
import dev.footfall.options.ExpireOptions;
import dev.footfall.options.internal.FlagValues;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Optional;

/** Deletes an output folder's old days for good. */
public final class Expire extends Command<ExpireOptions> {
  public Expire() {
    super(
        "expire",
        ExpireOptions.class,
        "Deletes old days from the tables and state of analyze, and keeps them out of later runs.",
        "--input=tables/ --before=2026-03-01");
  }

  @Override
  boolean usesRunner() {
    return false;
  }

  @Override
  protected void run(ExpireOptions options, Console console) throws IOException {
    String input = FlagValues.onlyInput(options, "FOLDER");
    LocalDate before =
        FlagValues.day("before", FlagValues.required(options.getBefore(), "before", "2026-03-01"));
    ResultFolder folder = ResultFolder.openAnalyzed(input);
    ExpireJob job = new ExpireJob(folder, before, Instant.now());
    Optional<ExpireJob.Prepared> prepared = folder.stage(job.staging(), job::prepare);
    if (prepared.isEmpty()) {
      console.print("The days before " + before + " have already expired in " + folder.root());
      return;
    }
    folder.commit(prepared.get().commit());
    ExpireJob.Manifest manifest = prepared.get().manifest();
    manifest.warnings().forEach(console::warn);
    console.print(
        "Deleted %s of the days before %s. Later runs and rebuilds of %s leave those days out."
            .formatted(Figures.plural(manifest.removed().size(), "file"), before, folder.root()));
  }
}
