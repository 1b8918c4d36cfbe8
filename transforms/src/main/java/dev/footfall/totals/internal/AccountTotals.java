package dev.footfall.totals.internal;

import static java.util.Objects.requireNonNullElse;

import dev.footfall.attribution.Conversion;
import dev.footfall.attribution.Credit;
import dev.footfall.attribution.Model;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.Event;
import dev.footfall.event.internal.Decimals;
import dev.footfall.session.Session;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;

/** An account's figures over all its days, for the summary. */
public final class AccountTotals {
  /** Less credit than this is what a subtraction of doubles left over. */
  private static final double ROUNDING = 1e-9;

  private final long[] counts = new long[Count.values().length];
  private final Map<Model, Map<String, Earned>> earned = new EnumMap<>(Model.class);
  private BigDecimal revenue = Decimals.ZERO;

  /** What is counted. Ordinals are stored. */
  public enum Count {
    EVENTS,
    PAGE_VIEWS,
    SESSIONS,
    BOUNCES,
    SESSION_MILLIS,
    ORDERS,
    REFUNDS,
    GOALS
  }

  /** A campaign's credit under a model. */
  public record Earned(double conversions, double revenue) {
    Earned plus(Earned other) {
      return new Earned(conversions + other.conversions, revenue + other.revenue);
    }
  }

  public long get(Count count) {
    return counts[count.ordinal()];
  }

  public BigDecimal revenue() {
    return revenue;
  }

  /** By campaign, or else by channel in brackets. What no touch earned is not here. */
  public Map<Model, Map<String, Earned>> earned() {
    return earned;
  }

  void add(Event event) {
    add(Count.EVENTS, 1);
    add(Count.PAGE_VIEWS, event.isPageView() ? 1 : 0);
  }

  void add(Session session) {
    add(Count.SESSIONS, 1);
    add(Count.BOUNCES, session.isBounce() ? 1 : 0);
    add(Count.SESSION_MILLIS, session.duration().toMillis());
  }

  void add(Conversion conversion) {
    add(
        conversion.isOrder() ? Count.ORDERS : conversion.isRefund() ? Count.REFUNDS : Count.GOALS,
        1);
    revenue = revenue.add(conversion.revenue());
  }

  void add(Credit credit) {
    if (credit.campaign() != null || credit.channel() != null) {
      String name = requireNonNullElse(credit.campaign(), "(channel " + credit.channel() + ")");
      add(credit.model(), name, new Earned(credit.weight(), credit.revenue()));
    }
  }

  void subtract(AccountTotals other) {
    Arrays.setAll(counts, count -> counts[count] - other.counts[count]);
    revenue = revenue.subtract(other.revenue);
    other.earned.forEach(
        (model, campaigns) ->
            campaigns.forEach(
                (name, less) ->
                    add(model, name, new Earned(-less.conversions(), -less.revenue()))));
    earned.values().forEach(all -> all.values().removeIf(left -> left.conversions() < ROUNDING));
    earned.values().removeIf(Map::isEmpty);
  }

  private void add(Count count, long more) {
    counts[count.ordinal()] += more;
  }

  private void add(Model model, String name, Earned more) {
    earned.computeIfAbsent(model, absent -> new HashMap<>()).merge(name, more, Earned::plus);
  }

  void encode(Encoder out) {
    out.writeLong(counts.length);
    Arrays.stream(counts).forEach(out::writeLong);
    out.writeDecimal(revenue);
    out.writeLong(earned.size());
    earned.forEach(
        (model, campaigns) -> {
          out.writeString(model.name());
          out.writeLong(campaigns.size());
          campaigns.forEach(
              (name, credit) -> {
                out.writeString(name);
                out.writeDouble(credit.conversions());
                out.writeDouble(credit.revenue());
              });
        });
  }

  /** Adds what {@link #encode} wrote. */
  void merge(Decoder in) {
    for (int count = 0, all = in.readInt(); count < all; count++) {
      counts[count] += in.readLong();
    }
    revenue = revenue.add(in.readDecimal());
    for (int models = in.readInt(); models > 0; models--) {
      Model model = Model.valueOf(in.readString());
      for (int campaigns = in.readInt(); campaigns > 0; campaigns--) {
        add(model, in.readString(), new Earned(in.readDouble(), in.readDouble()));
      }
    }
  }
}
