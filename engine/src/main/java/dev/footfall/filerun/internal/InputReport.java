package dev.footfall.filerun.internal;

import com.google.common.collect.Iterables;
import dev.footfall.event.internal.Micros;
import dev.footfall.folder.internal.LedgerEntry;
import dev.footfall.source.internal.Evidence;
import dev.footfall.source.internal.RejectReason;
import dev.footfall.stage.internal.RowTally;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * What reading one file, or a part of it, found.
 *
 * @param index the file's place among the run's inputs
 * @param md5 of the whole file; empty in the report of a part
 * @param hours of the rows that were not late
 * @param days for each account, the local epoch days of those rows
 * @param lateTimes see {@link LedgerEntry}
 * @param currencies for each account, those of its amounts
 * @param start where the part begins in the file
 */
record InputReport(
    int index,
    String md5,
    RowTally tally,
    HourCounts hours,
    Map<String, Set<Integer>> days,
    Map<String, List<Long>> lateTimes,
    Map<String, Set<String>> currencies,
    long start,
    Evidence evidence) {
  /** A report for each file, in their order, from those of whole files and of parts. */
  static List<InputReport> byFile(List<InputReport> reports) {
    Map<Integer, InputReport> files = new TreeMap<>();
    reports.stream()
        .sorted(Comparator.comparingLong(InputReport::start))
        .forEach(report -> files.merge(report.index, report, InputReport::plus));
    return List.copyOf(files.values());
  }

  private InputReport plus(InputReport later) {
    tally.addRows(later.tally);
    later.tally.warnings.forEach(tally::warn);
    hours.add(later.hours);
    evidence.addAll(later.evidence);
    later.days.forEach(
        (account, more) -> days.computeIfAbsent(account, first -> new HashSet<>()).addAll(more));
    later.currencies.forEach(
        (account, more) ->
            currencies.computeIfAbsent(account, first -> new HashSet<>()).addAll(more));
    later.lateTimes.forEach(
        (account, more) -> lateTimes.merge(account, more, InputReport::earliestOfEachDay));
    return new InputReport(
        index, md5 + later.md5, tally, hours, days, lateTimes, currencies, start, evidence);
  }

  private static List<Long> earliestOfEachDay(List<Long> some, List<Long> more) {
    Map<Integer, Long> byDay = new TreeMap<>();
    Iterables.concat(some, more).forEach(time -> byDay.merge(Micros.day(time), time, Math::min));
    return List.copyOf(byDay.values());
  }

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
