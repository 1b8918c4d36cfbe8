package dev.footfall.totals.internal;

import static java.util.Comparator.naturalOrder;
import static java.util.Comparator.nullsFirst;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.internal.Decimals;
import dev.footfall.touch.ChannelGroups;
import dev.footfall.touch.Tags;
import dev.footfall.touch.TrafficSource;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A day's rows of the channels table. A cost often names only its campaign, so costs are kept as
 * they were given, and placed among the rows when the day is written.
 */
public final class ChannelTotals {
  private static final Comparator<Key> ROW_ORDER =
      Comparator.comparing(Key::group)
          .thenComparing(Key::source, nullsFirst(naturalOrder()))
          .thenComparing(Key::campaign, nullsFirst(naturalOrder()));

  private final Map<Key, Traffic> traffic = new HashMap<>();
  private final Map<Tags, BigDecimal> costs = new HashMap<>();

  private record Key(String group, @Nullable String source, @Nullable String campaign) {
    static Key of(TrafficSource source) {
      return new Key(source.channelGroup(), source.source(), source.campaign());
    }

    boolean isPaid() {
      return group.startsWith("Paid") || group.equals("Display") || group.equals("Cross-network");
    }
  }

  private record Traffic(long sessions, long orders, BigDecimal revenue) {
    static final Traffic NONE = new Traffic(0, 0, Decimals.ZERO);

    /** Null if nothing is left. */
    @Nullable Traffic plus(Traffic more) {
      Traffic sum =
          new Traffic(sessions + more.sessions, orders + more.orders, revenue.add(more.revenue));
      return sum.equals(NONE) ? null : sum;
    }
  }

  public void addSession(TrafficSource source) {
    add(Key.of(source), new Traffic(1, 0, Decimals.ZERO));
  }

  /** Adds a conversion. */
  public void add(TrafficSource lastTouch, boolean isOrder, BigDecimal revenue) {
    add(Key.of(lastTouch), new Traffic(0, isOrder ? 1 : 0, revenue));
  }

  public void addCost(Tags tags, BigDecimal cost) {
    costs.merge(tags, cost, BigDecimal::add);
  }

  void subtract(ChannelTotals other) {
    other.traffic.forEach(
        (key, less) -> add(key, new Traffic(-less.sessions, -less.orders, less.revenue.negate())));
    other.costs.forEach((tags, less) -> addCost(tags, less.negate()));
    costs
        .entrySet()
        .removeIf(cost -> other.costs.containsKey(cost.getKey()) && cost.getValue().signum() == 0);
  }

  private void add(Key key, Traffic more) {
    traffic.compute(key, (same, sum) -> (sum == null ? Traffic.NONE : sum).plus(more));
  }

  /** The campaigns that brought a session or an order. */
  List<String> campaigns() {
    return traffic.keySet().stream().map(Key::campaign).filter(Objects::nonNull).toList();
  }

  record Row(
      String group,
      @Nullable String source,
      @Nullable String campaign,
      long sessions,
      BigDecimal cost,
      long orders,
      BigDecimal revenue) {}

  /** One for each source and campaign that has anything but zeros. */
  List<Row> rows(ChannelGroups groups) {
    Map<Key, BigDecimal> placed = new TreeMap<>(ROW_ORDER);
    traffic.keySet().forEach(key -> placed.put(key, Decimals.ZERO));
    Map<@Nullable String, List<Key>> byCampaign = new HashMap<>();
    for (Key key : placed.keySet()) {
      byCampaign.computeIfAbsent(key.campaign(), absent -> new ArrayList<>()).add(key);
    }
    costs.forEach(
        (tags, cost) ->
            spread(cost, rowsFor(tags, byCampaign.get(tags.campaign()), groups), placed));
    List<Row> rows = new ArrayList<>();
    placed.forEach(
        (key, cost) -> {
          Traffic sums = traffic.getOrDefault(key, Traffic.NONE);
          if (traffic.containsKey(key) || cost.signum() != 0) {
            rows.add(
                new Row(
                    key.group(),
                    key.source(),
                    key.campaign(),
                    sums.sessions(),
                    cost,
                    sums.orders(),
                    sums.revenue()));
          }
        });
    return rows;
  }

  /** The rows of its campaign that a cost paid for, or else a row of its own. */
  private static List<Key> rowsFor(
      Tags cost, @Nullable List<Key> ofCampaign, ChannelGroups groups) {
    Key own = ownRow(cost, groups);
    List<Key> rows = ofCampaign == null || cost.isNone() ? List.of() : ofCampaign;
    if (cost.source() != null) {
      rows = only(rows, key -> Objects.equals(key.source(), cost.source()));
    }
    List<Key> ofItsGroup =
        only(rows, key -> cost.channel() != null && key.group().equals(own.group()));
    List<Key> likeliest = ofItsGroup.isEmpty() ? only(rows, Key::isPaid) : ofItsGroup;
    if (!likeliest.isEmpty()) {
      return likeliest;
    }
    return rows.isEmpty() || cost.campaign() == null ? List.of(own) : rows;
  }

  private static Key ownRow(Tags cost, ChannelGroups groups) {
    if (cost.isNone()) {
      return new Key(ChannelGroups.UNASSIGNED, null, null);
    }
    // What was paid to Google is no organic search.
    String channel = cost.channel() == null && cost.source() != null ? "cpc" : cost.channel();
    return Key.of(groups.classify(new Tags(cost.campaign(), channel, cost.source())));
  }

  private static List<Key> only(List<Key> rows, Predicate<Key> test) {
    return rows.stream().filter(test).toList();
  }

  /** In proportion to sessions, or evenly if there are none. The parts add up exactly. */
  private void spread(BigDecimal cost, List<Key> rows, Map<Key, BigDecimal> placed) {
    long sessions = rows.stream().mapToLong(this::sessionsOf).sum();
    BigDecimal whole = BigDecimal.valueOf(sessions > 0 ? sessions : rows.size());
    BigDecimal given = Decimals.ZERO;
    long weight = 0;
    for (Key row : rows) {
      weight += sessions > 0 ? sessionsOf(row) : 1;
      BigDecimal soFar =
          cost.multiply(BigDecimal.valueOf(weight))
              .divide(whole, Decimals.SCALE, RoundingMode.HALF_UP);
      placed.merge(row, soFar.subtract(given), BigDecimal::add);
      given = soFar;
    }
  }

  private long sessionsOf(Key row) {
    return traffic.getOrDefault(row, Traffic.NONE).sessions();
  }

  void encode(Encoder out) {
    out.writeList(
        traffic.entrySet(),
        row -> {
          out.writeString(row.getKey().group());
          out.writeString(row.getKey().source());
          out.writeString(row.getKey().campaign());
          out.writeLong(row.getValue().sessions());
          out.writeLong(row.getValue().orders());
          out.writeDecimal(row.getValue().revenue());
        });
    out.writeList(
        costs.entrySet(),
        cost -> {
          cost.getKey().encode(out);
          out.writeDecimal(cost.getValue());
        });
  }

  /** Adds what {@link #encode} wrote. */
  void merge(Decoder in, int version) {
    for (int left = in.readInt(); left > 0; left--) {
      add(
          new Key(in.readString(), in.readNullableString(), in.readNullableString()),
          new Traffic(in.readLong(), in.readLong(), in.readDecimal()));
    }
    for (int left = in.readInt(); left > 0; left--) {
      addCost(Tags.decode(in, version), in.readDecimal());
    }
  }
}
