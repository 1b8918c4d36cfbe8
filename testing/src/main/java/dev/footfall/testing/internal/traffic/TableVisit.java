package dev.footfall.testing.internal.traffic;

import dev.footfall.testing.Row;
import dev.footfall.testing.internal.Hashes;
import dev.footfall.testing.internal.traffic.Shop.Page;
import dev.footfall.testing.internal.traffic.Shop.Product;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Acts out one visit, and the ads that led to it, as rows of an event table. */
final class TableVisit {
  private static final int MINUTE = 60_000;
  private static final List<String> DEVICES = List.of("phone", "desktop", "tablet");

  private final Visit visit;
  private final Dice dice;
  private final boolean anonymous;
  private final boolean hasIds;
  private final String sessionId;
  private final List<TimedRow> rows = new ArrayList<>();
  private long millis;

  TableVisit(Visit visit, boolean alwaysIdentified, Dice dice) {
    this.visit = visit;
    this.dice = dice;
    anonymous = !alwaysIdentified && dice.chance(0.05);
    hasIds = dice.chance(0.85);
    // Neighbouring visits share an id, so that source sessions differ from those by gap.
    boolean hasSessions = Hashes.below(4, visit.visitor(), 1) == 0 && dice.chance(0.9);
    sessionId = hasSessions ? "s" + (visit.number() / 4 + dice.below(2)) : "";
    millis = visit.startMillis();
  }

  List<TimedRow> rows() {
    if (dice.chance(0.35)) {
      seeAds();
      if (visit.steps() == 1 && dice.chance(0.5)) {
        return rows;
      }
    }
    int purchaseStep = visit.purchaseStep(dice);
    for (int step = 0; step < visit.steps(); step++) {
      if (step == purchaseStep || (step > purchaseStep && purchaseStep >= 0 && dice.chance(0.1))) {
        order();
      } else {
        browse(step == 0 || dice.chance(0.03));
      }
      millis += visit.pauseMillis(dice);
      if (visit.paceMillis() == 0 && dice.chance(0.01)) {
        millis += 20L * MINUTE;
      }
    }
    return rows;
  }

  private void seeAds() {
    String campaign = dice.pickPopular(Shop.CAMPAIGNS);
    send(millis, ad("impression", campaign, "0.002"));
    if (dice.chance(0.4)) {
      millis += dice.chance(0.3) ? 0 : visit.pauseMillis(dice);
      send(millis, ad("click", campaign, "0.35"));
    }
    millis += visit.pauseMillis(dice);
  }

  private static Map<String, String> ad(String kind, String campaign, String cost) {
    return Map.of("kind", kind, "campaign", campaign, "channel", "display", "cost", cost);
  }

  private void browse(boolean arriving) {
    Map<String, String> row = siteEvent();
    Page page = dice.pickPopular(Shop.PAGES);
    double what = dice.fraction();
    if (what < 0.25) {
      Product product = dice.pickPopular(Shop.PRODUCTS);
      page = product.page();
      row.put("kind", "product_view");
      row.put("product_id", product.id());
    } else if (what < 0.42) {
      row.put("kind", what < 0.37 ? "ping" : "other");
    } else if (what < 0.9) {
      row.put("kind", "page_view");
    }
    if (what < 0.37 || what >= 0.42) {
      row.put("page_name", page.name());
      row.put("page_url", page.url());
      row.put("referrer", Shop.PAGES.get(0).url());
      if (arriving) {
        arrive(row, page);
      }
    }
    send(millis, row);
  }

  private void arrive(Map<String, String> row, Page page) {
    double way = dice.fraction();
    row.put("referrer", way < 0.65 ? dice.pickPopular(Shop.OUTSIDE_REFERRERS) : "");
    if (way < 0.25) {
      row.put("campaign", dice.pickPopular(Shop.CAMPAIGNS));
    }
    if (way > 0.05 && way < 0.3) {
      row.put("channel", dice.pickPopular(Shop.CHANNELS));
    }
    if (way > 0.22 && way < 0.45) {
      String campaign = dice.pickPopular(Shop.CAMPAIGNS);
      row.put("page_url", Shop.tagged(page.url(), campaign, dice.pick(Shop.CHANNELS)));
    }
    if (way > 0.9) {
      row.put("channel", dice.pick(List.of("direct", "(direct)", "none", "(none)")));
    }
  }

  private void order() {
    String orderId = dice.chance(0.9) ? "o" + Long.toString(dice.bits() >>> 12, 36) : "";
    List<Map<String, String>> lines = new ArrayList<>();
    for (int left = orderId.isEmpty() ? 1 : 1 + dice.below(3); left > 0; left--) {
      lines.add(orderLine(orderId, 1 + dice.below(3)));
    }
    if (!orderId.isEmpty() && dice.chance(0.1)) {
      // The same line twice at one time is two lines, and no reload.
      lines.add(lines.get(0));
    }
    for (Map<String, String> line : lines) {
      send(millis, line);
    }
    if (dice.chance(0.15)) {
      send(later(50), orderLine(orderId, 4));
    }
    if (!orderId.isEmpty() && dice.chance(0.3)) {
      long reloaded = later(dice.chance(0.6) ? 10 : 300);
      lines.forEach(line -> send(reloaded, line));
    }
    if (dice.chance(0.15)) {
      send(later(600), orderLine(orderId.isEmpty() ? "" : "refund-" + orderId, -1));
    }
  }

  private long later(int mostMinutes) {
    return millis + 1 + dice.below(mostMinutes * MINUTE);
  }

  private Map<String, String> orderLine(String orderId, int quantity) {
    Product product = dice.pickPopular(Shop.PRODUCTS);
    Map<String, String> row = siteEvent();
    row.put("kind", orderId.isEmpty() || dice.chance(0.8) ? "conversion" : "");
    row.put("order_id", orderId);
    row.put("currency", "USD");
    if (dice.chance(0.08)) {
      row.put("revenue", quantity < 0 ? "-4.95" : "4.95");
      return row;
    }
    row.put("product_id", product.id());
    row.put("quantity", Integer.toString(quantity));
    row.put("unit_price", product.total(1));
    row.put("revenue", dice.chance(0.5) ? product.total(quantity) : "");
    return row;
  }

  private Map<String, String> siteEvent() {
    Map<String, String> row = new HashMap<>();
    row.put("session_id", sessionId);
    if (visit.loyal() && !anonymous) {
      row.put("user_id", "u" + Hashes.below(1_000_000, visit.visitor(), 2));
    }
    return row;
  }

  private void send(long at, Map<String, String> values) {
    Map<String, String> columns = new HashMap<>(values);
    columns.put("event_time", Instant.ofEpochMilli(at).toString());
    columns.put("visitor_id", anonymous ? "" : "v" + Long.toString(visit.visitor() >>> 1, 36));
    columns.put("event_id", hasIds ? "e" + Long.toString(dice.bits() >>> 1, 36) : "");
    columns.put("device", DEVICES.get(Hashes.below(DEVICES.size(), visit.visitor(), 3)));
    Row row = new Row(Row.Source.TABLE, columns);
    rows.add(new TimedRow(at, row));
    if (hasIds && dice.chance(0.02)) {
      resend(at, row);
    }
  }

  /** Sends the id again: at once, around the edge of the usual window, or with other content. */
  private void resend(long at, Row row) {
    long delay = dice.pick(List.of(0, 0, 2_000, 20 * MINUTE, 60 * MINUTE, 60 * MINUTE + 1));
    Row copy = row.with("event_time", Instant.ofEpochMilli(at + delay));
    boolean collides = delay > 0 && dice.chance(0.2);
    rows.add(new TimedRow(at + delay, collides ? copy.with("page_name", "same id") : copy));
  }
}
