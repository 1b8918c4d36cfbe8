package dev.footfall.stream.internal;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import dev.footfall.folder.internal.Ledger;
import dev.footfall.table.internal.StagedFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Staged files to publish. Doing it twice does no harm.
 *
 * @param spent the staging folders that are of no use afterwards
 * @param manifest the run's, once the files are in place
 */
public record StreamCommit(List<StagedFile> moves, List<String> spent, StreamManifest manifest) {
  public long number() {
    return manifest.commit();
  }

  /**
   * The commits that end a run, and what the next run needs besides the state files.
   *
   * @param version of this format
   * @param horizon behind which the next run's rows are late
   * @param ledger what the run hands on; null for what it began with
   */
  @JsonIgnoreProperties("open_duplicates")
  public record Ending(
      int version, List<StreamCommit> commits, long horizon, @Nullable Ledger ledger) {
    public static final int VERSION = 2;
  }
}
