package dev.footfall.analysis.internal;

import dev.footfall.folder.internal.LedgerEntry;
import dev.footfall.source.internal.RejectReason;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What reading one file found.
 *
 * @param index the file's place among the run's inputs
 * @param accepted rows sent on to the rules, duplicates included
 * @param rejectExamples for each reason, the first row's line and detail
 * @param hours of the rows that were not late
 * @param days for each account, the local epoch days of those rows
 * @param lateTimes see {@link LedgerEntry}
 * @param currencies for each account, those of its amounts
 */
record InputReport(
    int index,
    String md5,
    long accepted,
    long sampledOut,
    Map<String, Long> excluded,
    Map<String, Long> rejected,
    Map<String, String> rejectExamples,
    HourCounts hours,
    Map<String, Set<Integer>> days,
    Map<String, List<Long>> lateTimes,
    Map<String, Set<String>> currencies,
    List<String> warnings) {

  long rows() {
    return accepted + sampledOut + RunCounts.sum(excluded) + RunCounts.sum(rejected);
  }

  long lateRows() {
    return rejected.getOrDefault(RejectReason.LATE.label(), 0L);
  }

  /** Whether this is a missed delivery, and not a timely one with a few stragglers. */
  boolean mostlyLate() {
    return lateRows() > accepted;
  }
}
