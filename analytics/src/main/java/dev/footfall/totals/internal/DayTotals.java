package dev.footfall.totals.internal;

import dev.footfall.attribution.Conversion;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.Event;
import dev.footfall.event.LineItem;
import dev.footfall.event.internal.Decimals;
import dev.footfall.event.internal.Micros;
import dev.footfall.mark.internal.Mark;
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
import java.util.Set;

/** An account's counts for one local day. They add, so parts can be counted apart and merged. */
public final class DayTotals {
  static final int HOURS = 24;

  final AdTotals ads = new AdTotals();
  final ChannelTotals channels = new ChannelTotals();
  private final long[] marks = new long[Mark.Kind.values().length];
  final long[] events = new long[HOURS];
  final long[] pageViews = new long[HOURS];
  final long[] orders = new long[HOURS];
  final BigDecimal[] revenue = new BigDecimal[HOURS];
  final List<BigDecimal> metrics = new ArrayList<>();
  final Map<String, SketchBuilder> sketches = new HashMap<>();
  BigDecimal units = Decimals.ZERO;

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

  long marks(Mark.Kind kind) {
    return marks[kind.ordinal()];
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
