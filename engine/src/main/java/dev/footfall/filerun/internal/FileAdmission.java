package dev.footfall.filerun.internal;

import static java.util.Objects.requireNonNullElseGet;

import dev.footfall.event.Event;
import dev.footfall.source.internal.Evidence;
import dev.footfall.source.internal.RawRow;
import dev.footfall.source.internal.Widening;
import dev.footfall.stage.internal.Admission;
import dev.footfall.stage.internal.Records;
import dev.footfall.stage.internal.RowTally;
import dev.footfall.stage.internal.RunContext;
import dev.footfall.stage.internal.StageWriter;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Admits one file's rows, and notes when they fall, from which the new horizons are set. */
final class FileAdmission extends Admission {
  private final Origin origin;
  private final StageWriter out;
  private final @Nullable Evidence evidence;
  private final Map<String, AccountTally> accounts = new HashMap<>();
  private final RowTally rows = new RowTally();

  FileAdmission(
      RunContext run,
      int index,
      String path,
      Widening widening,
      StageWriter out,
      @Nullable Evidence evidence)
      throws IOException {
    super(run, out);
    this.origin = new Origin(path, "line", index, widening);
    this.out = out;
    this.evidence = evidence;
  }

  @Override
  public @Nullable Evidence evidence() {
    return evidence;
  }

  @Override
  protected Origin origin() {
    return origin;
  }

  @Override
  protected RowTally tally() {
    return rows;
  }

  @Override
  protected long positionOf(RawRow row) {
    return row.line();
  }

  @Override
  protected boolean mayBeCorrected() {
    return true;
  }

  @Override
  protected void noteTimely(Event event) {
    accountOf(event).addTimely(event);
  }

  @Override
  protected void noteLate(Event event) {
    accountOf(event).addLate(event);
  }

  /** Currencies that cannot be added refuse the whole run, once every file is read. */
  @Override
  protected void check(Event event) {
    if (event.currency() != null) {
      accountOf(event).addCurrency(event);
    }
  }

  private AccountTally accountOf(Event event) {
    return accounts.computeIfAbsent(event.account(), name -> new AccountTally());
  }

  /** Keeps the rows so far from moving any horizon. */
  void forgetHours() {
    accounts.values().forEach(tally -> tally.hours.clear());
  }

  /** Sends the counts on. Every bucket needs the hours, to find the new horizons for itself. */
  void finish(String md5, long start) {
    flushOrigins();
    HourCounts hours = HourCounts.empty();
    Map<String, Set<Integer>> days = new HashMap<>();
    Map<String, List<Long>> lateTimes = new HashMap<>();
    Map<String, Set<String>> currencies = new HashMap<>();
    accounts.forEach(
        (name, tally) -> {
          hours.byAccount().put(name, tally.hours);
          days.put(name, tally.days);
          lateTimes.put(name, tally.lateTimes());
          currencies.put(name, tally.currencies);
        });
    lateTimes.values().removeIf(List::isEmpty);
    out.broadcast(Records.note(Records.BROADCAST, hours));
    int index = origin.number();
    long first =
        accounts.values().stream().mapToLong(tally -> tally.first).min().orElse(Long.MAX_VALUE);
    long last =
        accounts.values().stream().mapToLong(tally -> tally.last).max().orElse(Long.MIN_VALUE);
    InputReport report =
        new InputReport(
            index,
            md5,
            rows,
            hours,
            days,
            lateTimes,
            currencies,
            first,
            last,
            start,
            requireNonNullElseGet(evidence, Evidence::new));
    out.addNote(index, Records.note(Records.REPORT, report));
  }
}
