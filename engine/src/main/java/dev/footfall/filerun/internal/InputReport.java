package dev.footfall.filerun.internal;

import com.google.common.collect.Iterables;
import dev.footfall.folder.internal.FileRows;
import dev.footfall.folder.internal.LedgerEntry;
import dev.footfall.source.internal.Evidence;
import dev.footfall.source.internal.RejectReason;
import dev.footfall.stage.internal.RowTally;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What reading one file, or a part of it, found.
 *
 * @param index the file's place among the run's inputs, or {@link #OF_OWN_EVENTS}
 * @param md5 of the whole file; empty in the report of a part
 * @param hours of the rows that were not late
 * @param days for each account, the local epoch days of those rows
 * @param lateTimes see {@link LedgerEntry}
 * @param currencies for each account, those of its amounts
 * @param firstTime of the rows that were not late; after {@code lastTime} if there were none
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
    long firstTime,
    long lastTime,
    long start,
    Evidence evidence) {

  /** The index of a report on some of the events that the folder keeps. */
  static final int OF_OWN_EVENTS = -1;

  /** At most one row in so many, at either end of a file, is taken for a stray one. */
  private static final int ROWS_FOR_A_STRAY = 20;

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
        (account, more) ->
            lateTimes.merge(
                account,
                more,
                (some, others) -> AccountTally.endsOfEachDay(Iterables.concat(some, others))));
    return new InputReport(
        index,
        md5 + later.md5,
        tally,
        hours,
        days,
        lateTimes,
        currencies,
        Math.min(firstTime, later.firstTime),
        Math.max(lastTime, later.lastTime),
        start,
        evidence);
  }

  long rows() {
    return tally.counts().read();
  }

  long lateRows() {
    return tally.rejectedAs(RejectReason.LATE);
  }

  /** What the ledger keeps of it. */
  FileRows summary() {
    Map<String, Long> bad = new TreeMap<>(tally.rejected);
    bad.remove(RejectReason.LATE.label());
    return new FileRows(
        span(),
        tally.accepted + lateRows(),
        tally.sampledOut,
        tally.excluded,
        bad,
        tally.placeholders);
  }

  private FileRows.@Nullable Span span() {
    NavigableMap<Long, Long> all = new TreeMap<>();
    hours
        .byAccount()
        .values()
        .forEach(own -> own.forEach((hour, rows) -> all.merge(hour, rows, Long::sum)));
    return all.isEmpty()
        ? null
        : new FileRows.Span(firstTime, lastTime, pastStrays(all), pastStrays(all.descendingMap()));
  }

  private static long pastStrays(NavigableMap<Long, Long> hours) {
    long strays = hours.values().stream().mapToLong(Long::longValue).sum() / ROWS_FOR_A_STRAY;
    for (Map.Entry<Long, Long> hour : hours.entrySet()) {
      strays -= hour.getValue();
      if (strays < 0) {
        return hour.getKey();
      }
    }
    return hours.lastKey();
  }

  /** Whether this is a missed delivery, and not a timely one with a few stragglers. */
  boolean mostlyLate() {
    return lateRows() > tally.accepted;
  }
}
