package dev.footfall.folder.internal;

import com.google.common.collect.Maps;
import dev.footfall.source.internal.FileStarts;
import dev.footfall.storage.internal.InputFile;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A file that a folder has met.
 *
 * @param file as it was listed
 * @param md5 by which it is known under any name
 * @param delivery its Adobe delivery
 * @param status what became of it
 * @param run the run that read it
 * @param flags the flags that said how to read it, for reading it again
 * @param lateTimes for each account, each day's earliest late row that a rebuild could take in
 * @param start its {@link FileStarts#keyOf key}, by which a longer or shorter copy is found
 * @param awaitsManifest whether it is part of a delivery whose manifest had not come
 */
public record LedgerEntry(
    InputFile file,
    String md5,
    @Nullable String delivery,
    Status status,
    int run,
    Map<String, String> flags,
    Map<String, List<Long>> lateTimes,
    @Nullable String start,
    boolean awaitsManifest) {

  /** A file that is skipped. */
  public static LedgerEntry copy(InputFile file, String md5, @Nullable String delivery) {
    return new LedgerEntry(file, md5, delivery, Status.COPY, 0, Map.of(), Map.of(), null, false);
  }

  /** What became of a file. */
  public enum Status {
    /** Its rows are in the tables. */
    READ,
    /** It is a file already read, under another name or time. Noted so as not to hash it again. */
    COPY,
    /** A corrected or longer file took its place. */
    REPLACED
  }

  public LedgerEntry with(Status changed) {
    return new LedgerEntry(
        file, md5, delivery, changed, run, flags, lateTimes, start, awaitsManifest);
  }

  public LedgerEntry withFlags(Map<String, String> changed) {
    return new LedgerEntry(
        file, md5, delivery, status, run, changed, lateTimes, start, awaitsManifest);
  }

  LedgerEntry withLateTimesFrom(long first) {
    Map<String, List<Long>> left =
        Maps.filterValues(
            Maps.transformValues(
                lateTimes, times -> times.stream().filter(time -> time >= first).toList()),
            times -> !times.isEmpty());
    return new LedgerEntry(
        file, md5, delivery, status, run, flags, Map.copyOf(left), start, awaitsManifest);
  }

  /** Once its manifest has come, and agrees. */
  public LedgerEntry checked() {
    return new LedgerEntry(file, md5, delivery, status, run, flags, lateTimes, start, false);
  }
}
