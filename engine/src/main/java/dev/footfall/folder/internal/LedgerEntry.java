package dev.footfall.folder.internal;

import dev.footfall.source.internal.FileStarts;
import dev.footfall.storage.internal.InputFile;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiPredicate;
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
 * @param lateTimes for each account, the times of some of each day's late rows, to go back for
 * @param start its {@link FileStarts#keyOf key}, by which a longer or shorter copy is found
 * @param awaitsManifest whether it is part of a delivery whose manifest had not come
 * @param rows null unless {@code analyze} has read it, in version 2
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
    boolean awaitsManifest,
    @Nullable FileRows rows) {

  /** A file that is skipped. */
  public static LedgerEntry copy(InputFile file, String md5, @Nullable String delivery) {
    return new LedgerEntry(
        file, md5, delivery, Status.COPY, 0, Map.of(), Map.of(), null, false, null);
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
        file, md5, delivery, changed, run, flags, lateTimes, start, awaitsManifest, rows);
  }

  public LedgerEntry withFlags(Map<String, String> changed) {
    return new LedgerEntry(
        file, md5, delivery, status, run, changed, lateTimes, start, awaitsManifest, rows);
  }

  /** With only those of its late times that pass a test, which is given the account too. */
  public LedgerEntry withLateTimes(BiPredicate<String, Long> stays) {
    Map<String, List<Long>> left = new TreeMap<>();
    lateTimes.forEach(
        (account, times) ->
            left.put(account, times.stream().filter(time -> stays.test(account, time)).toList()));
    left.values().removeIf(List::isEmpty);
    return new LedgerEntry(
        file, md5, delivery, status, run, flags, left, start, awaitsManifest, rows);
  }

  /** Once its manifest has come, and agrees. */
  public LedgerEntry checked() {
    return new LedgerEntry(file, md5, delivery, status, run, flags, lateTimes, start, false, rows);
  }
}
