package dev.footfall.totals.internal;

import dev.footfall.attribution.Conversion;
import dev.footfall.attribution.Credit;
import dev.footfall.attribution.Model;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.Event;
import dev.footfall.event.internal.Decimals;
import dev.footfall.fold.Figure;
import dev.footfall.session.Session;
import dev.footfall.touch.ChannelGroups;
import dev.footfall.touch.TrafficSource;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** An account's figures over all its days, for the summary. */
public final class AccountTotals {
  /** Less credit than this is what a subtraction of doubles left over. */
  private static final double ROUNDING = 1e-9;

  private final long[] counts = new long[Count.values().length];
  private final Map<Model, Map<String, Earned>> earned = new EnumMap<>(Model.class);
  private final Map<String, Brought> groups = new HashMap<>();
  private final Map<String, Brought> unassigned = new HashMap<>();
  private final Map<String, BigDecimal> figures = new TreeMap<>();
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
    GOALS,
    /** Those that are not refunds. */
    AMENDMENTS
  }

  /** A campaign's credit under a model. */
  public record Earned(double conversions, double revenue) {
    Earned plus(Earned other) {
      return new Earned(conversions + other.conversions, revenue + other.revenue);
    }
  }

  /** What a channel group or source brought, with orders and revenue by last touch. */
  public record Brought(long sessions, long orders, BigDecimal revenue) {
    private static final Brought NOTHING = new Brought(0, 0, Decimals.ZERO);

    private void addTo(Map<String, Brought> sums, String name, int sign) {
      Brought before = sums.getOrDefault(name, NOTHING);
      Brought after =
          new Brought(
              before.sessions + sign * sessions,
              before.orders + sign * orders,
              sign < 0 ? before.revenue.subtract(revenue) : before.revenue.add(revenue));
      sums.compute(name, (same, old) -> after.equals(NOTHING) ? null : after);
    }
  }

  /** By channel group. Runs of version 1 did not count these. */
  public Map<String, Brought> groups() {
    return groups;
  }

  /** What has no group, by its source and channel. */
  public Map<String, Brought> unassigned() {
    return unassigned;
  }

  public long get(Count count) {
    return counts[count.ordinal()];
  }

  public BigDecimal revenue() {
    return revenue;
  }

  /** By campaign, or else by source and channel in brackets. What no touch earned is not here. */
  public Map<Model, Map<String, Earned>> earned() {
    return earned;
  }

  /** The sum of each {@link Figure} that rules have reported. */
  public Map<String, BigDecimal> figures() {
    return figures;
  }

  void add(Figure figure) {
    figures.merge(figure.name(), figure.amount(), BigDecimal::add);
  }

  void add(Event event) {
    add(Count.EVENTS, 1);
    add(Count.PAGE_VIEWS, event.isPageView() ? 1 : 0);
  }

  void add(Session session) {
    add(Count.SESSIONS, 1);
    add(Count.BOUNCES, session.isBounce() ? 1 : 0);
    add(Count.SESSION_MILLIS, session.duration().toMillis());
    add(session.trafficSource(), new Brought(1, 0, Decimals.ZERO));
  }

  void add(Conversion conversion) {
    add(countOf(conversion), 1);
    revenue = revenue.add(conversion.revenue());
    add(conversion.lastTouch(), new Brought(0, conversion.isOrder() ? 1 : 0, conversion.revenue()));
  }

  private static Count countOf(Conversion conversion) {
    if (conversion.isRefund()) {
      return Count.REFUNDS;
    }
    return conversion.isAmendment()
        ? Count.AMENDMENTS
        : conversion.isOrder() ? Count.ORDERS : Count.GOALS;
  }

  private void add(TrafficSource source, Brought more) {
    more.addTo(groups, source.channelGroup(), 1);
    if (source.channelGroup().equals(ChannelGroups.UNASSIGNED)) {
      more.addTo(unassigned, sourceAndChannel(source), 1);
    }
  }

  private static String sourceAndChannel(TrafficSource source) {
    if (source.source() == null) {
      return source.channel() == null ? "(no source)" : "channel " + source.channel();
    }
    return source.channel() == null ? source.source() : source.source() + " / " + source.channel();
  }

  void add(Credit credit) {
    TrafficSource source = credit.trafficSource();
    if (!source.equals(TrafficSource.DIRECT)) {
      String name =
          source.campaign() != null ? source.campaign() : "(" + sourceAndChannel(source) + ")";
      add(credit.model(), name, new Earned(credit.weight(), credit.revenue()));
    }
  }

  void subtract(AccountTotals other) {
    Arrays.setAll(counts, count -> counts[count] - other.counts[count]);
    revenue = revenue.subtract(other.revenue);
    other.groups.forEach((name, less) -> less.addTo(groups, name, -1));
    other.unassigned.forEach((name, less) -> less.addTo(unassigned, name, -1));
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
    for (Map<String, Brought> sums : List.of(groups, unassigned)) {
      out.writeList(
          sums.entrySet(),
          sum -> {
            out.writeString(sum.getKey());
            out.writeLong(sum.getValue().sessions());
            out.writeLong(sum.getValue().orders());
            out.writeDecimal(sum.getValue().revenue());
          });
    }
    out.writeList(
        figures.entrySet(),
        figure -> {
          out.writeString(figure.getKey());
          out.writeDecimal(figure.getValue());
        });
  }

  /** Adds what {@link #encode} wrote. */
  void merge(Decoder in, int version) {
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
    for (Map<String, Brought> sums : List.of(groups, unassigned)) {
      for (int left = version == 1 ? 0 : in.readInt(); left > 0; left--) {
        String name = in.readString();
        new Brought(in.readLong(), in.readLong(), in.readDecimal()).addTo(sums, name, 1);
      }
    }
    for (int left = version == 1 ? 0 : in.readInt(); left > 0; left--) {
      figures.merge(in.readString(), in.readDecimal(), BigDecimal::add);
    }
  }
}
