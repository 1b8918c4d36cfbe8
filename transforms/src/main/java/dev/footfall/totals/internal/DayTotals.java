package dev.footfall.totals.internal;

import dev.footfall.attribution.Conversion;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.Event;
import dev.footfall.event.LineItem;
import dev.footfall.event.internal.Decimals;
import dev.footfall.event.internal.Micros;
import dev.footfall.parquet.internal.Cells;
import dev.footfall.table.internal.Table;
import dev.footfall.touch.ChannelGroups;
import dev.footfall.touch.Tags;
import dev.footfall.uniques.internal.SketchBuilder;
import dev.footfall.uniques.internal.SketchSize;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/** An account's counts for one local day. They add, so parts can be counted apart and merged. */
public final class DayTotals {
  private static final int HOURS = 24;

  final AdTotals ads = new AdTotals();
  final ChannelTotals channels = new ChannelTotals();
  private final long[] marks = new long[Mark.Kind.values().length];
  private final long[] events = new long[HOURS];
  private final long[] pageViews = new long[HOURS];
  private final long[] orders = new long[HOURS];
  private final BigDecimal[] revenue = new BigDecimal[HOURS];
  private final List<BigDecimal> metrics = new ArrayList<>();
  private final Map<String, SketchBuilder> sketches = new HashMap<>();
  private BigDecimal units = Decimals.ZERO;

  DayTotals() {
    Arrays.fill(revenue, Decimals.ZERO);
  }

  void add(Event event) {
    int hour = Math.floorMod(Micros.hour(event.localMicros()), HOURS);
    events[hour]++;
    pageViews[hour] += event.isPageView() ? 1 : 0;
    Decimals.addEach(metrics, event.metrics());
  }

  void add(Mark.Kind kind) {
    marks[kind.ordinal()]++;
  }

  void add(Conversion conversion) {
    int hour = conversion.localTime().getHour();
    orders[hour] += conversion.isOrder() ? 1 : 0;
    revenue[hour] = revenue[hour].add(conversion.revenue());
    for (LineItem item : conversion.items()) {
      units = Decimals.plus(units, item.quantity());
    }
  }

  public ChannelTotals channels() {
    return channels;
  }

  /** The campaigns that had a session, an order or an ad event. Ask before adding spend. */
  public Set<String> activeCampaigns() {
    Set<String> active = new HashSet<>(channels.campaigns());
    active.addAll(ads.campaigns.names());
    return active;
  }

  public void addSpend(Map<Tags, BigDecimal> costs) {
    costs.forEach(
        (tags, cost) -> {
          ads.campaigns.add(tags.campaign(), Measure.COST, cost);
          channels.addCost(tags, cost);
        });
  }

  /** See {@link Totals#remove}. */
  void remove(DayTotals theirs, DayTotals others) {
    Arrays.setAll(marks, kind -> marks[kind] - theirs.marks[kind]);
    Arrays.setAll(events, hour -> events[hour] - theirs.events[hour]);
    Arrays.setAll(pageViews, hour -> pageViews[hour] - theirs.pageViews[hour]);
    Arrays.setAll(orders, hour -> orders[hour] - theirs.orders[hour]);
    Arrays.setAll(revenue, hour -> revenue[hour].subtract(theirs.revenue[hour]));
    units = units.subtract(theirs.units);
    Decimals.addEach(metrics, theirs.metrics.stream().map(BigDecimal::negate).toList());
    ads.campaigns.subtract(theirs.ads.campaigns);
    ads.products.subtract(theirs.ads.products);
    channels.subtract(theirs.channels);
    for (String segment : theirs.sketches.keySet()) {
      sketches.compute(segment, (same, stale) -> others.sketches.get(segment));
    }
  }

  void see(String segment, String visitorId, SketchSize size) {
    sketches.computeIfAbsent(segment, absent -> new SketchBuilder(size)).add(visitorId);
  }

  /** Writes the day's rows of those of its tables that are wanted. */
  public void write(
      String account,
      boolean open,
      Set<Table> tables,
      ChannelGroups groups,
      Function<Table, Cells> rows) {
    Function<Table, Cells> start =
        table -> {
          Cells row = rows.apply(table);
          row.text(account);
          row.flag(open);
          return row;
        };
    if (tables.contains(Table.DAILY) && Arrays.stream(events).sum() > 0) {
      writeDaily(start.apply(Table.DAILY));
    }
    for (int hour = 0; hour < HOURS; hour++) {
      if (tables.contains(Table.HOURLY) && events[hour] > 0) {
        Cells row = start.apply(Table.HOURLY);
        row.integer(hour);
        row.integer(events[hour]);
        row.integer(pageViews[hour]);
        row.integer(orders[hour]);
        row.decimal(revenue[hour]);
        row.endRow();
      }
    }
    if (tables.contains(Table.CHANNELS)) {
      channels.write(groups, () -> start.apply(Table.CHANNELS));
    }
    if (tables.contains(Table.CAMPAIGNS)) {
      ads.campaigns.write(Measure.OF_CAMPAIGNS, () -> start.apply(Table.CAMPAIGNS));
    }
    if (tables.contains(Table.PRODUCT_STATS)) {
      ads.products.write(Measure.OF_PRODUCTS, () -> start.apply(Table.PRODUCT_STATS));
    }
    if (tables.contains(Table.UNIQUES)) {
      new TreeMap<>(sketches)
          .forEach(
              (segment, sketch) -> {
                Cells row = start.apply(Table.UNIQUES);
                row.text(segment);
                row.bytes(sketch.toBytes());
                Optional.ofNullable(sketch.thetaBytes()).ifPresentOrElse(row::bytes, row::missing);
                row.endRow();
              });
    }
  }

  private void writeDaily(Cells row) {
    row.integer(Arrays.stream(events).sum());
    row.integer(Arrays.stream(pageViews).sum());
    row.integer(marks[Mark.Kind.VISITOR.ordinal()]);
    row.integer(marks[Mark.Kind.SESSION.ordinal()]);
    row.integer(marks[Mark.Kind.ACTIVE_SESSION.ordinal()]);
    row.integer(marks[Mark.Kind.BOUNCE.ordinal()]);
    row.integer(Arrays.stream(orders).sum());
    row.decimal(units);
    row.decimal(Arrays.stream(revenue).reduce(Decimals.ZERO, BigDecimal::add));
    metrics.forEach(row::decimal);
    row.endRow();
  }

  void encode(Encoder out) {
    out.writeLong(marks.length);
    Arrays.stream(marks).forEach(out::writeLong);
    for (int hour = 0; hour < HOURS; hour++) {
      out.writeLong(events[hour]);
      out.writeLong(pageViews[hour]);
      out.writeLong(orders[hour]);
      out.writeDecimal(revenue[hour]);
    }
    out.writeDecimal(units);
    out.writeList(metrics, out::writeDecimal);
    ads.campaigns.encode(out);
    ads.products.encode(out);
    channels.encode(out);
    out.writeList(
        sketches.entrySet(),
        entry -> {
          out.writeString(entry.getKey());
          entry.getValue().encode(out);
        });
  }

  /** Adds what {@link #encode} wrote. */
  void merge(Decoder in, int version) {
    for (int kind = 0, kinds = in.readInt(); kind < kinds; kind++) {
      marks[kind] += in.readLong();
    }
    for (int hour = 0; hour < HOURS; hour++) {
      events[hour] += in.readLong();
      pageViews[hour] += in.readLong();
      orders[hour] += in.readLong();
      revenue[hour] = revenue[hour].add(in.readDecimal());
    }
    units = units.add(in.readDecimal());
    Decimals.addEach(metrics, in.readList(Decoder::readDecimal));
    ads.campaigns.merge(in);
    ads.products.merge(in);
    if (version > 1) {
      channels.merge(in, version);
    }
    for (int left = in.readInt(); left > 0; left--) {
      String segment = in.readString();
      SketchBuilder more = SketchBuilder.decode(in);
      SketchBuilder known = sketches.putIfAbsent(segment, more);
      if (known != null) {
        known.merge(more);
      }
    }
  }
}
