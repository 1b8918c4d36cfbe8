package dev.footfall.stream.internal;

import static java.util.Objects.requireNonNull;

import dev.footfall.codec.Decoder;
import dev.footfall.fold.internal.StateVersions;
import dev.footfall.sort.internal.RecordReader;
import dev.footfall.sort.internal.RecordWriter;
import dev.footfall.spend.internal.Spend;
import dev.footfall.table.internal.TableWriter;
import dev.footfall.totals.internal.DayTotals;
import dev.footfall.totals.internal.Totals;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The totals of the days that are not final yet, for the daily, hourly and uniques tables. */
final class DayLedger {
  private static final int VERSION = 2;

  private final Totals totals = Totals.forMerging();

  /** The days of some totals. Sums over all time are left out, as they would grow for ever. */
  static byte[] encode(Totals totals) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    bytes.write(VERSION);
    totals.accounts().clear();
    try (RecordWriter out = new RecordWriter(bytes)) {
      totals.write(out, day -> true);
    }
    return bytes.toByteArray();
  }

  byte[] encode() throws IOException {
    return encode(totals);
  }

  /** Adds what was encoded. */
  void add(byte[] encoded) throws IOException {
    StateVersions.check(new Decoder(encoded), VERSION);
    RecordReader records =
        new RecordReader(new ByteArrayInputStream(encoded, 1, encoded.length - 1));
    while (records.next()) {
      totals.merge(records.decoder());
    }
  }

  Set<Integer> days() {
    return daysOf(totals);
  }

  static Set<Integer> daysOf(Totals totals) {
    return totals.days().keySet().stream().map(Totals.AccountDay::day).collect(Collectors.toSet());
  }

  /** Writes the rows of the days that a test picks, and forgets those days. */
  void write(Predicate<Integer> picked, boolean open, StreamJob job, TableWriter writer)
      throws IOException {
    List<Totals.AccountDay> days =
        totals.days().keySet().stream()
            .filter(day -> picked.test(day.day()))
            .sorted(
                Comparator.comparingInt(Totals.AccountDay::day)
                    .thenComparing(Totals.AccountDay::account))
            .toList();
    Spend spend = DaySpend.of(job, days);
    for (Totals.AccountDay day : days) {
      DayTotals sums = requireNonNull(totals.days().remove(day));
      sums.addSpend(spend.on(day));
      sums.write(
          day.account(),
          open,
          job.analysis().tables(),
          job.analysis().channelGroups(),
          table -> writer.row(table, day.day(), open));
    }
  }
}
