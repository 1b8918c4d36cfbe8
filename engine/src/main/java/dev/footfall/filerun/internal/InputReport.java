package dev.footfall.filerun.internal;

import dev.footfall.folder.internal.LedgerEntry;
import dev.footfall.source.internal.RejectReason;
import dev.footfall.stage.internal.RowTally;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What reading one file found.
 *
 * @param index the file's place among the run's inputs
 * @param hours of the rows that were not late
 * @param days for each account, the local epoch days of those rows
 * @param lateTimes see {@link LedgerEntry}
 * @param currencies for each account, those of its amounts
 */
record InputReport(
    int index,
    String md5,
    RowTally tally,
    HourCounts hours,
    Map<String, Set<Integer>> days,
    Map<String, List<Long>> lateTimes,
    Map<String, Set<String>> currencies) {

  long rows() {
    return tally.counts().read();
  }

  long lateRows() {
    return tally.rejectedAs(RejectReason.LATE);
  }

  /** Whether this is a missed delivery, and not a timely one with a few stragglers. */
  boolean mostlyLate() {
    return lateRows() > tally.accepted;
  }
}
