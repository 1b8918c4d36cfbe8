package dev.footfall.stream.internal;

import dev.footfall.fold.FoldKey;
import dev.footfall.table.internal.StagedFile;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one flush of one bucket did.
 *
 * @param bucket its name, which tells its stage too
 * @param number counts the bucket's reports, from 1
 * @param staging the folder of its files
 * @param spills the folders of waiting records that it has used up
 * @param days the local days that it adds to
 * @param sums what it adds to them and to the accounts, for good; null for nothing
 * @param standing where it left the bucket
 * @param last what only the run's last flush has
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record FlushReport(
    String bucket,
    long number,
    String staging,
    List<String> spills,
    List<StagedFile> files,
    TopicTally tally,
    Set<Integer> days,
    byte @Nullable [] sums,
    Standing standing,
    @Nullable Last last) {

  /** A bucket's progress: see {@link BucketHead}. */
  record Standing(FoldKey stage, long foldedTo, Set<Integer> openDays, long keys, long bytes) {}

  /** What lies beyond the horizon: sums that the next run will count again, and its state. */
  @SuppressWarnings("ArrayRecordComponent")
  record Last(byte @Nullable [] openSums, @Nullable StagedFile state) {}

  /** Whether it tells of anything but the time. */
  boolean hasResults() {
    return !files.isEmpty() || sums != null || tally.accepted != 0 || !spills.isEmpty();
  }
}
