package dev.footfall.totals.internal;

import dev.footfall.attribution.Conversion;
import dev.footfall.attribution.Credit;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.Event;
import dev.footfall.event.EventKind;
import dev.footfall.event.internal.Micros;
import dev.footfall.session.Session;
import dev.footfall.sort.internal.RecordWriter;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Sums of the rules' results, by account and by account and day. */
public final class Totals {
  private final boolean sketching;
  private final Map<AccountDay, DayTotals> days = new HashMap<>();
  private final Map<String, AccountTotals> accounts = new HashMap<>();

  /** A local epoch day of an account. */
  public record AccountDay(String account, int day) {}

  /** Empty totals, with or without sketches of visitors. */
  public Totals(boolean sketching) {
    this.sketching = sketching;
  }

  public Map<AccountDay, DayTotals> days() {
    return days;
  }

  public Map<String, AccountTotals> accounts() {
    return accounts;
  }

  public void add(Event event) {
    DayTotals day = day(event.account(), Micros.day(event.localMicros()));
    day.add(event);
    account(event.account()).add(event);
    if (!event.kind().isOnSite()) {
      see(
          day,
          event.kind() == EventKind.CLICK ? Segment.CLICK : Segment.IMPRESSION,
          event.visitorId());
    }
  }

  public void add(Mark mark) {
    DayTotals day = day(mark.visitor().account(), mark.day());
    day.add(mark.kind());
    if (mark.kind() == Mark.Kind.VISITOR) {
      see(day, Segment.SITE, mark.visitor().id());
    }
  }

  public void add(Session session) {
    account(session.account()).add(session);
  }

  public void add(Conversion conversion) {
    DayTotals day = day(conversion.account(), Micros.day(Micros.of(conversion.localTime())));
    day.add(conversion);
    if (!conversion.isRefund()) {
      see(day, Segment.CONVERSION, conversion.visitorId());
    }
    account(conversion.account()).add(conversion);
  }

  public void add(Credit credit) {
    account(credit.account()).add(credit);
  }

  /** Writes a record for each account, and for each day that a test lets through. */
  public void write(RecordWriter out, Predicate<AccountDay> wanted) throws IOException {
    Encoder record = new Encoder();
    for (Map.Entry<String, AccountTotals> entry : accounts.entrySet()) {
      record.clear();
      record.writeString(entry.getKey());
      record.writeBoolean(false);
      entry.getValue().encode(record);
      out.add(record);
    }
    for (Map.Entry<AccountDay, DayTotals> entry : days.entrySet()) {
      if (wanted.test(entry.getKey())) {
        record.clear();
        record.writeString(entry.getKey().account());
        record.writeBoolean(true);
        record.writeLong(entry.getKey().day());
        entry.getValue().encode(record);
        out.add(record);
      }
    }
  }

  /** Adds one record that {@link #write} wrote. */
  public void merge(Decoder record) {
    String account = record.readString();
    if (record.readBoolean()) {
      day(account, record.readInt()).merge(record);
    } else {
      account(account).merge(record);
    }
  }

  /** Adds other totals. */
  public void merge(Totals other) {
    Encoder bytes = new Encoder();
    other.accounts.forEach(
        (name, totals) -> {
          bytes.clear();
          totals.encode(bytes);
          account(name).merge(new Decoder(bytes.array()));
        });
    other.days.forEach(
        (day, totals) -> {
          bytes.clear();
          totals.encode(bytes);
          day(day.account(), day.day()).merge(new Decoder(bytes.array()));
        });
  }

  /** Adds a visitor to a sketch, and to no count. */
  public void see(AccountDay day, Segment segment, @Nullable String visitorId) {
    see(day(day.account(), day.day()), segment, visitorId);
  }

  /**
   * Takes some visitors' totals out of the accounts and days that are here.
   *
   * @param others the sketches of everyone else, as nobody can be taken out of a sketch
   */
  public void remove(Totals theirs, Totals others) {
    theirs.accounts.forEach((name, totals) -> account(name).subtract(totals));
    theirs.days.forEach(
        (key, totals) -> {
          DayTotals day = days.get(key);
          if (day != null) {
            day.remove(totals, others.day(key.account(), key.day()));
          }
        });
  }

  private void see(DayTotals day, Segment segment, @Nullable String visitorId) {
    if (sketching && visitorId != null) {
      day.sketch(segment).add(visitorId);
    }
  }

  private DayTotals day(String account, int day) {
    return days.computeIfAbsent(new AccountDay(account, day), absent -> new DayTotals());
  }

  private AccountTotals account(String account) {
    return accounts.computeIfAbsent(account, absent -> new AccountTotals());
  }
}
