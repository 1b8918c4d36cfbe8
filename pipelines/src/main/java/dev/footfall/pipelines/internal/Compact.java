package dev.footfall.pipelines.internal;

import dev.footfall.compact.internal.CompactJob;
import dev.footfall.compact.internal.FileGroup;
import dev.footfall.folder.internal.Commit;
import dev.footfall.folder.internal.ResultFolder;
import dev.footfall.options.CompactOptions;
import dev.footfall.options.internal.FlagValues;
import dev.footfall.schema.internal.FolderTables;
import java.io.IOException;
import java.time.Instant;
import java.util.Optional;

/** Merges the small files of an output folder's settled days. */
public final class Compact extends Command<CompactOptions> {
  private static final int MOST_MEGABYTES = 4096;

  public Compact() {
    super(
        "compact",
        CompactOptions.class,
        "Merges the small files of settled days, in the tables of analyze.",
        "--input=tables/");
  }

  @Override
  protected void run(CompactOptions options, Console console) throws IOException {
    Integer megabytes = options.getTargetMegabytes();
    FlagValues.checkCount("targetMegabytes", megabytes, MOST_MEGABYTES);
    ResultFolder folder = ResultFolder.openAnalyzed(FlagValues.onlyInput(options, "FOLDER"));
    CompactJob job =
        new CompactJob(
            folder,
            FolderTables.namesIn(folder.ledger().flags()),
            megabytes == null ? FileGroup.DEFAULT_TARGET_BYTES : (long) megabytes << 20,
            Instant.now());
    Optional<Commit> commit =
        folder.stage(job.staging(), () -> job.prepare(options, Engines::runToEnd));
    if (commit.isEmpty()) {
      console.print("There is nothing to merge in " + folder.root());
      return;
    }
    folder.commit(commit.get());
    console.print(
        "Merged %s into %s in %s"
            .formatted(
                Figures.plural(commit.get().deletes().size(), "file"),
                Figures.plural(commit.get().moves().size(), "file"),
                folder.root()));
  }
}
