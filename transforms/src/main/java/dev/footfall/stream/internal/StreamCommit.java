package dev.footfall.stream.internal;

import dev.footfall.table.internal.StagedFile;
import java.util.List;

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
   * @param openDuplicates how many of the events that are handed on were counted as duplicates
   */
  public record Ending(int version, List<StreamCommit> commits, long horizon, long openDuplicates) {
    public static final int VERSION = 1;
  }
}
