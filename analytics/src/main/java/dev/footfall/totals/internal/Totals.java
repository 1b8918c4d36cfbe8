package dev.footfall.totals.internal;

import com.google.common.collect.Sets;
import dev.footfall.attribution.Conversion;
import dev.footfall.attribution.Credit;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.Event;
import dev.footfall.event.internal.Micros;
import dev.footfall.fold.Figure;
import dev.footfall.mark.internal.Mark;
import dev.footfall.session.Session;
import dev.footfall.sort.internal.RecordWriter;
import dev.footfall.touch.Tags;
import dev.footfall.uniques.internal.SketchSize;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Sums of the rules' results, by account and by account and day. */
public final class Totals {
  /** Of the records. Each begins with its account, and a byte of its version and its kind. */
  static final int VERSION = 2;

  private static final int OF_A_DAY = 1;

  private final Set<Detail> details;
  private final SketchSize sketchSize;
  private final Map<AccountDay, DayTotals> days = new HashMap<>();
  private final Map<String, AccountTotals> accounts = new HashMap<>();

  // Most events and results are of the same day as the one before.
  private AccountDay latestKey = new AccountDay("", 0);
  private @Nullable DayTotals latestDay;

  /** What is costly to count, and so is left out unless its table is wanted. */
  public enum Detail {
    CAMPAIGNS,
    PRODUCTS,
    CHANNELS,
    SKETCHES
  }

  /** A local epoch day of an account. */
  public record AccountDay(String account, int day) {}

  /** Empty totals. */
  public Totals(Set<Detail> details, SketchSize sketchSize) {
    this.details = Sets.immutableEnumSet(details);
    this.sketchSize = sketchSize;
  }

  /** Empty totals, to merge others into. */
  public static Totals forMerging() {
    return new Totals(Set.of(), SketchSize.STANDARD);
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
    if (details.contains(Detail.CAMPAIGNS)) {
      day.ads.addToCampaigns(event);
    }
    if (details.contains(Detail.PRODUCTS)) {
      day.ads.addToProducts(event);
    }
    BigDecimal cost = event.cost();
    if (cost != null && details.contains(Detail.CHANNELS)) {
      day.channels.addCost(new Tags(event.campaign(), event.channel(), event.source()), cost);
    }
    // Most site events name no campaign, and their visitor is seen once, by the day's mark.
    if (!event.kind().isOnSite() || event.campaign() != null) {
      see(day, Segment.of(event.kind()), event.campaign(), event.visitorId());
    }
  }

  public void add(Mark mark) {
    DayTotals day = day(mark.visitor().account(), mark.day());
    day.add(mark.kind());
    if (mark.kind() == Mark.Kind.VISITOR) {
      see(day, Segment.SITE, null, mark.visitor().id());
    } else if (mark.kind() == Mark.Kind.CHANNEL && details.contains(Detail.CHANNELS)) {
      day.channels.addSession(mark.source());
    }
  }

  public void add(Session session) {
    account(session.account()).add(session);
  }

  public void add(Conversion conversion) {
    DayTotals day = day(conversion.account(), Micros.day(Micros.of(conversion.localTime())));
    day.add(conversion);
    if (details.contains(Detail.CAMPAIGNS)) {
      day.ads.addToCampaigns(conversion);
    }
    if (details.contains(Detail.PRODUCTS)) {
      day.ads.addToProducts(conversion);
    }
    if (details.contains(Detail.CHANNELS)) {
      day.channels.add(conversion.lastTouch(), conversion.isOrder(), conversion.revenue());
    }
    if (!conversion.isRefund() && !conversion.isAmendment()) {
      see(day, Segment.CONVERSION, conversion.triggerCampaign(), conversion.visitorId());
    }
    account(conversion.account()).add(conversion);
  }

  public void add(Credit credit) {
    account(credit.account()).add(credit);
  }

  /** Adds whatever a rule has emitted, if it is of a kind that is counted. */
  public void addResult(Object result) {
    if (result instanceof Mark mark) {
      add(mark);
    } else if (result instanceof Session session) {
      add(session);
    } else if (result instanceof Credit credit) {
      add(credit);
    } else if (result instanceof Conversion conversion) {
      add(conversion);
    } else if (result instanceof Figure figure) {
      account(figure.account()).add(figure);
    }
  }

  /** The local epoch day to which {@link #addResult} would add a result. */
  public static OptionalInt dayOfResult(Object result) {
    if (result instanceof Mark mark) {
      return OptionalInt.of(mark.day());
    }
    return result instanceof Conversion conversion
        ? OptionalInt.of(Micros.day(Micros.of(conversion.localTime())))
        : OptionalInt.empty();
  }

  /** Writes a record for each account, and for each day that a test lets through. */
  public void write(RecordWriter out, Predicate<AccountDay> wanted) throws IOException {
    Encoder record = new Encoder();
    for (Map.Entry<String, AccountTotals> entry : accounts.entrySet()) {
      record.clear();
      record.writeString(entry.getKey());
      record.writeByte((VERSION - 1) << 1);
      entry.getValue().encode(record);
      out.add(record);
    }
    for (Map.Entry<AccountDay, DayTotals> entry : days.entrySet()) {
      if (wanted.test(entry.getKey())) {
        record.clear();
        record.writeString(entry.getKey().account());
        record.writeByte((VERSION - 1) << 1 | OF_A_DAY);
        record.writeLong(entry.getKey().day());
        entry.getValue().encode(record);
        out.add(record);
      }
    }
  }

  /** The day of a record that {@link #write} wrote; null for an account's. */
  public static @Nullable AccountDay dayOf(Decoder record) {
    String account = record.readString();
    return (record.readByte() & OF_A_DAY) != 0 ? new AccountDay(account, record.readInt()) : null;
  }

  /** Adds one record that {@link #write} wrote. */
  public void merge(Decoder record) {
    String account = record.readString();
    int kind = record.readByte();
    int version = (kind >> 1) + 1;
    if ((kind & OF_A_DAY) != 0) {
      day(account, record.readInt()).merge(record, version);
    } else {
      account(account).merge(record, version);
    }
  }

  /** Adds other totals. */
  public void merge(Totals other) {
    Encoder bytes = new Encoder();
    other.accounts.forEach(
        (name, totals) -> {
          bytes.clear();
          totals.encode(bytes);
          account(name).merge(new Decoder(bytes.array()), VERSION);
        });
    other.days.forEach(
        (day, totals) -> {
          bytes.clear();
          totals.encode(bytes);
          day(day.account(), day.day()).merge(new Decoder(bytes.array()), VERSION);
        });
  }

  /** Adds a visitor to a segment's sketch and its campaign's, and to no count. */
  public void see(
      AccountDay day, Segment segment, @Nullable String campaign, @Nullable String visitorId) {
    see(day(day), segment, campaign, visitorId);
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

  private void see(
      DayTotals day, Segment segment, @Nullable String campaign, @Nullable String visitorId) {
    if (visitorId != null && details.contains(Detail.SKETCHES)) {
      day.see(segment.label(), visitorId, sketchSize);
      if (campaign != null) {
        day.see(segment.label(campaign), visitorId, sketchSize);
      }
    }
  }

  /** A day's totals, which are made if it has none. */
  public DayTotals day(AccountDay day) {
    return days.computeIfAbsent(day, absent -> new DayTotals());
  }

  private DayTotals day(String account, int day) {
    if (latestDay == null || latestKey.day() != day || !latestKey.account().equals(account)) {
      latestKey = new AccountDay(account, day);
      latestDay = day(latestKey);
    }
    return latestDay;
  }

  private AccountTotals account(String account) {
    return accounts.computeIfAbsent(account, absent -> new AccountTotals());
  }
}
