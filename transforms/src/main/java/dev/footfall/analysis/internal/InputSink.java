package dev.footfall.analysis.internal;

import dev.footfall.batch.internal.BucketWriter;
import dev.footfall.codec.Encoder;
import dev.footfall.currency.internal.Rates;
import dev.footfall.event.Event;
import dev.footfall.event.Rejection;
import dev.footfall.event.Visitor;
import dev.footfall.event.internal.Micros;
import dev.footfall.folder.internal.Forgotten;
import dev.footfall.source.internal.BadRowException;
import dev.footfall.source.internal.RawRow;
import dev.footfall.source.internal.RejectReason;
import dev.footfall.source.internal.RowSink;
import dev.footfall.source.internal.Signs;
import dev.footfall.source.internal.Widening;
import dev.footfall.table.internal.Table;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Sends one file's rows to their buckets, and counts what becomes of every one. */
final class InputSink implements RowSink {

  private final RunContext run;
  private final int index;
  private final String source;
  private final Widening widening;
  private final Forgotten forgotten;
  private final BucketWriter out;
  private final Encoder record = new Encoder();
  private final Map<String, AccountTally> accounts = new HashMap<>();
  private final RowTally rows = new RowTally();

  InputSink(RunContext run, int index, String source, Widening widening, BucketWriter out)
      throws IOException {
    this.widening = widening;
    this.run = run;
    this.index = index;
    this.source = source;
    this.forgotten = Forgotten.read(run.forgottenFile());
    this.out = out;
  }

  @Override
  public void event(Event parsed, RawRow row) {
    if (forgotten.has(parsed.visitorId())) {
      exclude("forgotten");
      return;
    }
    AccountTally tally =
        accounts.computeIfAbsent(
            parsed.account(), name -> new AccountTally(run.horizons().of(name)));
    boolean late =
        parsed.timeMicros() < tally.horizon
            || run.horizons().isOver(parsed.account(), Micros.day(parsed.localMicros()));
    if (!late) {
      tally.addTimely(parsed);
    }
    Visitor visitor = parsed.visitor();
    if (!run.plan().sampler().keeps(visitor.key())) {
      rows.sampledOut++;
    } else if (late) {
      tally.addLate(parsed);
      reject(
          row,
          RejectReason.LATE,
          parsed.time() + " is behind the horizon, " + Micros.toInstant(tally.horizon));
    } else {
      accept(visitor, parsed, row, tally);
    }
  }

  private void accept(Visitor visitor, Event parsed, RawRow row, AccountTally tally) {
    Rates rates = run.plan().rates();
    Event event;
    try {
      event = rates == null ? parsed : rates.convert(parsed);
    } catch (BadRowException bad) {
      reject(row, bad.reason(), bad.detail());
      return;
    }
    tally.addCurrency(event);
    rows.accept(event);
    out.add(Records.writeEvent(visitor, widening.apply(Signs.takenOff(event)), record), record);
  }

  @Override
  public void exclude(String reason) {
    rows.exclude(reason);
  }

  @Override
  public void reject(RawRow row, RejectReason reason, String detail) {
    Rejection rejection =
        forgotten.redact(new Rejection(source, row.line(), reason.label(), detail, row.text()));
    rows.reject(reason.label(), source + ", line " + row.line() + ": " + rejection.detail());
    if (run.plan().tables().contains(Table.REJECTS)) {
      record.clear();
      record.writeByte(Records.REJECTION);
      record.writeFixedLong((long) index << 40 | row.line());
      Rejection.CODEC.encode(rejection, record);
      out.add(index, record);
    }
  }

  @Override
  public void warn(String message) {
    rows.warn(message);
  }

  @Override
  public void placeholder(String field) {
    rows.placeholder(field);
  }

  /** Sends the counts on. Every bucket needs the hours, to find the new horizons for itself. */
  void finish(String md5) {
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
    out.broadcast(Records.json(Records.HOUR_COUNTS, hours));
    InputReport report = new InputReport(index, md5, rows, hours, days, lateTimes, currencies);
    out.add(index, Records.json(Records.INPUT_REPORT, report));
  }
}
