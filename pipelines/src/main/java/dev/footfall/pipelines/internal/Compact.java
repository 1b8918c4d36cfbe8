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
import org.apache.beam.sdk.options.PipelineOptions;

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
    long bytes = megabytes == null ? FileGroup.DEFAULT_TARGET_BYTES : (long) megabytes << 20;
    console.print(
        merge(folder, bytes, options).orElse("There is nothing to merge in " + folder.root()));
  }

  /** Says what it did, unless there was nothing to merge. */
  static Optional<String> merge(ResultFolder folder, long targetBytes, PipelineOptions options)
      throws IOException {
    CompactJob job =
        new CompactJob(
            folder, FolderTables.namesIn(folder.ledger().flags()), targetBytes, Instant.now());
    Optional<Commit> commit =
        folder.stage(job.staging(), () -> job.prepare(options, Engines::runToEnd));
    if (commit.isEmpty()) {
      return Optional.empty();
    }
    folder.commit(commit.get());
    return Optional.of(
        "Merged %s into %s in %s"
            .formatted(
                Figures.plural(commit.get().deletes().size(), "file"),
                Figures.plural(commit.get().moves().size(), "file"),
                folder.root()));
  }
}
