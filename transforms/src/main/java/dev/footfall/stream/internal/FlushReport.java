package dev.footfall.stream.internal;

import dev.footfall.table.internal.StagedFile;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one flush of one bucket did.
 *
 * @param number counts the bucket's flushes, from 1
 * @param staging the folder of its files
 * @param days the local days that it adds to
 * @param totals what it adds to them, for good
 * @param standing where it left the bucket
 * @param last what only the run's last flush has
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record FlushReport(
    int bucket,
    long number,
    String staging,
    List<StagedFile> files,
    Tally tally,
    Set<Integer> days,
    byte[] totals,
    Standing standing,
    @Nullable Last last) {

  /** A bucket's progress: see {@link BucketHead}. */
  record Standing(long foldedTo, Set<Integer> openDays, long visitors, long bytes) {}

  /** What lies beyond the horizon, and will be worked out again by the next run. */
  @SuppressWarnings("ArrayRecordComponent")
  record Last(byte[] openTotals, long openDuplicates) {}
}
