package dev.footfall.testing.internal.traffic;

import static java.util.Objects.requireNonNull;

import dev.footfall.testing.Row;
import dev.footfall.testing.internal.Hashes;
import dev.footfall.testing.internal.traffic.Shop.Page;
import dev.footfall.testing.internal.traffic.Shop.Product;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Acts out one visit, and the ads that led to it, as rows of an event table. */
final class TableVisit {
  private static final int MINUTE = 60_000;

  private final Visit visit;
  private final Dice dice;
  private final Tracker tracker;
  private final boolean robot;
  private final boolean anonymous;
  private final boolean hasIds;
  private final boolean hasOtherSenders;
  private final SignIn signIn;
  private final String sessionId;
  private final List<TimedRow> rows = new ArrayList<>();
  private long millis;
  private int step;

  TableVisit(Visit visit, TrafficPlan plan, Dice dice) {
    this.visit = visit;
    hasOtherSenders = plan.people();
    this.dice = dice;
    robot = visit.isRobot(8);
    tracker = Tracker.of(visit, robot);
    anonymous = !plan.oneVisitor() && visit.line() == null && dice.chance(0.05);
    hasIds = dice.chance(0.85);
    // Neighbouring visits share an id, so that source sessions differ from those by gap.
    boolean hasSessions = Hashes.below(4, visit.visitor(), 1) == 0 && dice.chance(0.9);
    sessionId = hasSessions ? "s" + (visit.number() / 4 + dice.below(2)) : noId(0.03);
    signIn = anonymous || robot ? SignIn.NOBODY : SignIn.of(visit, plan, dice);
    millis = visit.startMillis();
  }

  List<TimedRow> rows() {
    if (!robot && visit.line() == null && dice.chance(0.35)) {
      seeAds();
      if (visit.steps() == 1 && dice.chance(0.5)) {
        return rows;
      }
    }
    int purchaseStep = robot ? -1 : visit.purchaseStep(dice);
    for (step = 0; step < visit.steps(); step++) {
      if (step == purchaseStep || (step > purchaseStep && purchaseStep >= 0 && dice.chance(0.1))) {
        order();
      } else {
        browse(!robot && (step == 0 || dice.chance(0.03)));
      }
      millis += visit.pauseMillis(dice);
      if (visit.paceMillis() == 0 && dice.chance(0.01)) {
        millis += 20L * MINUTE;
      }
    }
    return rows;
  }

  private void seeAds() {
    String campaign = Landing.spell(dice.pickPopular(Shop.CAMPAIGNS), dice);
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
    Page page = dice.pickPopular(Shop.PAGES);
    double what = dice.fraction();
    Map<String, String> row;
    if (what < 0.25) {
      Product product = dice.pickPopular(Shop.PRODUCTS);
      page = product.page();
      row = siteEvent("product_view");
      row.put("product_id", product.id());
    } else if (what < 0.37) {
      row = siteEvent("ping");
    } else if (what < 0.42) {
      send(millis, siteEvent("other"));
      return;
    } else {
      row = siteEvent(what < 0.9 ? "page_view" : "");
    }
    show(row, page, Shop.PAGES.get(0).url());
    if (arriving) {
      arrive(row, page);
    }
    send(millis, row);
  }

  private static void show(Map<String, String> row, Page page, String referrer) {
    row.put("page_name", page.name());
    row.put("page_url", page.url());
    row.put("referrer", referrer);
  }

  private void arrive(Map<String, String> row, Page page) {
    Landing landing = Landing.pick(dice);
    row.put("referrer", landing.referrer());
    row.put("page_url", landing.url(page.url(), dice));
    if (landing.isMarketing() && dice.chance(0.3)) {
      // Some trackers fill in what they know, and some then take the tags off the address.
      row.put("campaign", landing.campaign());
      if (landing.isTagged() && dice.chance(0.7)) {
        row.put("source", landing.source());
        row.put("channel", landing.medium());
        row.put("page_url", page.url());
      }
    } else if (landing.marketingChannel() == 0 && dice.chance(0.3)) {
      row.put("source", dice.pick(List.of("", "(direct)")));
      row.put("channel", dice.pick(List.of("direct", "Direct", "none", "(none)", "(not set)")));
    }
  }

  private void order() {
    AmendedOrders.Line fixed = visit.line();
    boolean hasId = fixed != null || dice.chance(0.9);
    String orderId = hasId ? "o" + Long.toString(dice.bits() >>> 12, 36) : noId(0.5);
    if (!visit.amendsAnOrder() && dice.chance(0.5)) {
      payElsewhere(fixed == null ? orderId : fixed.orderId());
    }
    if (fixed != null) {
      Map<String, String> line = productLine(fixed.orderId(), fixed.product(), fixed.quantity());
      if (fixed.quantity() < 0) {
        sendRefund(millis, line);
      } else {
        send(millis, line);
      }
      return;
    }
    List<Map<String, String>> lines = new ArrayList<>();
    for (int left = hasId ? 1 + dice.below(3) : 1; left > 0; left--) {
      lines.add(orderLine(orderId, 1 + dice.below(3)));
    }
    if (hasId && dice.chance(0.1)) {
      // The same line twice at one time is two lines, and no reload.
      lines.add(lines.get(0));
    }
    if (hasId && hasOtherSenders) {
      copy(lines);
    }
    for (Map<String, String> line : lines) {
      send(millis, line);
    }
    if (dice.chance(0.15)) {
      send(later(50), orderLine(orderId, 4));
    }
    if (hasId && dice.chance(0.3)) {
      long reloaded = later(dice.chance(0.6) ? 10 : 300);
      lines.forEach(line -> send(reloaded, line));
    }
    if (dice.chance(0.15)) {
      String refundId = hasId && dice.chance(0.3) ? "refund-" + orderId : orderId;
      sendRefund(later(dice.chance(0.3) ? 20 : 600), refundOf(lines.get(0), refundId));
    }
  }

  /** Has the shop's server send an order too, or its receipt be opened on another device. */
  private void copy(List<Map<String, String>> lines) {
    if (dice.chance(0.5)) {
      long at = dice.pick(List.of(millis, millis, later(1), later(300)));
      if (at == millis && dice.chance(0.7)) {
        // The server is first, and at times by more than a session gap.
        millis = later(dice.chance(0.8) ? 2 : 50);
      }
      String user = dice.chance(0.5) ? signIn.user() : null;
      for (Map<String, String> line : dice.chance(0.5) ? lines : List.of(inOneRow(lines))) {
        sendFrom(null, user, at, line);
      }
    }
    if (dice.chance(0.15)) {
      String device = "v" + Long.toString(dice.bits() >>> 1, 36);
      long at = later(300);
      lines.forEach(line -> sendFrom(device, signIn.user(), at, line));
    }
  }

  /** The sum of an order's lines. Now and then the server adds tax, and so disagrees. */
  private Map<String, String> inOneRow(List<Map<String, String>> lines) {
    BigDecimal sum = dice.chance(0.15) ? BigDecimal.ONE : BigDecimal.ZERO;
    for (Map<String, String> line : lines) {
      BigDecimal price = new BigDecimal(line.getOrDefault("unit_price", line.get("revenue")));
      sum = sum.add(price.multiply(new BigDecimal(line.getOrDefault("quantity", "1"))));
    }
    Map<String, String> row = orderRow(requireNonNull(lines.get(0).get("order_id")), 1);
    row.put("revenue", sum.toPlainString());
    return row;
  }

  /** A back office has no visitor or one of its own, and may sign with its clerk's id. */
  private void sendRefund(long at, Map<String, String> refund) {
    if (hasOtherSenders && dice.chance(0.7)) {
      String office = dice.chance(0.5) ? "back-office" : null;
      sendFrom(office, dice.chance(0.5) ? "clerk" : null, at, refund);
    } else {
      send(at, refund);
    }
  }

  private void sendFrom(
      @Nullable String visitor, @Nullable String user, long at, Map<String, String> values) {
    Row row =
        new Row(Row.Source.TABLE, values)
            .with("event_time", Instant.ofEpochMilli(at))
            .with("visitor_id", visitor)
            .with("user_id", user)
            .with("session_id", null);
    rows.add(new TimedRow(at, row));
  }

  /** Leaves for a payment site, and comes back from it to the receipt. */
  private void payElsewhere(String orderId) {
    Map<String, String> leaving = siteEvent("checkout");
    show(leaving, Shop.PAYMENT, Shop.PAGES.get(0).url());
    leaving.put("order_id", orderId);
    send(millis, leaving);
    String site = dice.pickPopular(Shop.PAYMENT_SITES);
    boolean slow = visit.paceMillis() == 0 && site.contains("paypal") && dice.chance(0.2);
    millis += slow ? 40L * MINUTE : visit.pauseMillis(dice);
    Map<String, String> back = siteEvent("page_view");
    show(back, Shop.RECEIPT, site);
    send(millis, back);
  }

  private long later(int mostMinutes) {
    return millis + 1 + dice.below(mostMinutes * MINUTE);
  }

  private Map<String, String> orderLine(String orderId, int quantity) {
    if (dice.chance(0.08)) {
      return postage(orderId, 1);
    }
    return productLine(orderId, dice.pickPopular(Shop.PRODUCTS), quantity);
  }

  /** Takes back the postage, or one of the line's product. */
  private Map<String, String> refundOf(Map<String, String> line, String orderId) {
    return Shop.PRODUCTS.stream()
        .filter(product -> product.id().equals(line.get("product_id")))
        .findFirst()
        .map(product -> productLine(orderId, product, -1))
        .orElseGet(() -> postage(orderId, -1));
  }

  private Map<String, String> postage(String orderId, int sign) {
    Map<String, String> row = orderRow(orderId, sign);
    row.put("revenue", tracker.signed(sign) < 0 ? "-4.95" : "4.95");
    return row;
  }

  private Map<String, String> productLine(String orderId, Product product, int quantity) {
    Map<String, String> row = orderRow(orderId, quantity);
    int written = tracker.signed(quantity);
    row.put("product_id", product.id());
    row.put("quantity", Integer.toString(written));
    row.put("unit_price", product.total(1));
    row.put("revenue", dice.chance(0.5) ? product.total(written) : "");
    return row;
  }

  private Map<String, String> orderRow(String orderId, int sign) {
    boolean named = orderId.isEmpty() || dice.chance(0.8);
    Map<String, String> row = siteEvent(sign < 0 ? "refund" : named ? "conversion" : "");
    row.put("order_id", orderId);
    row.put("currency", "USD");
    return row;
  }

  private Map<String, String> siteEvent(String what) {
    Map<String, String> row = tracker.row(what);
    row.put("session_id", sessionId);
    if (signIn.covers(step)) {
      row.put("user_id", signIn.user());
    }
    return row;
  }

  private String noId(double placeholders) {
    return dice.chance(placeholders) ? dice.pickPopular(Shop.PLACEHOLDERS) : "";
  }

  private void send(long at, Map<String, String> values) {
    Map<String, String> columns = new HashMap<>(values);
    columns.put("event_time", Instant.ofEpochMilli(at).toString());
    columns.put(
        "visitor_id", anonymous ? noId(0.5) : "v" + Long.toString(visit.visitor() >>> 1, 36));
    columns.put("event_id", hasIds ? "e" + Long.toString(dice.bits() >>> 1, 36) : noId(0.1));
    columns.put("device", tracker.device());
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
