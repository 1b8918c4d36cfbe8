package dev.footfall.testing.internal.traffic;

import dev.footfall.testing.Row;
import dev.footfall.testing.internal.Hashes;
import dev.footfall.testing.internal.feed.AdobeTime;
import dev.footfall.testing.internal.feed.Lookups;
import dev.footfall.testing.internal.traffic.Shop.Page;
import dev.footfall.testing.internal.traffic.Shop.Product;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** Acts out one visit as Adobe hits. */
final class AdobeVisit {
  private static final Pattern LIST_DELIMITERS = Pattern.compile("[,;=^]");
  private static final List<String> PROMOTIONS =
      List.of("banner-a", "banner-b", "menu", "popup", "footer");
  private static final String PURCHASE = "1";
  private static final String PRODUCT_VIEW = "2";
  private static final String CART_ADD = "12";
  private static final String CAMPAIGN_VIEW = "20";
  private static final String EVAR5_SET = "104";
  private static final String EVENT12 = "211";

  private final Visit visit;
  private final TrafficPlan plan;
  private final Dice dice;
  private final List<TimedRow> rows = new ArrayList<>();

  /** Values that Adobe repeats on every later hit. */
  private final Map<String, String> carried = new HashMap<>();

  private final Map<String, String> hit = new HashMap<>();
  private final List<String> events = new ArrayList<>();
  private String purchaseId = "";
  private String purchaseLines = "";
  private String previousUrl = "";

  AdobeVisit(Visit visit, TrafficPlan plan, Dice dice) {
    this.visit = visit;
    this.plan = plan;
    this.dice = dice;
  }

  List<TimedRow> rows() {
    describeVisitor();
    int purchaseStep = visit.purchaseStep(dice);
    long millis = visit.startMillis();
    for (int step = 0; step < visit.steps(); step++) {
      hit.clear();
      events.clear();
      if (step == purchaseStep) {
        purchase();
      } else if (step == purchaseStep + 1 && step > 0 && dice.chance(0.3)) {
        showReceipt();
        hit.put("duplicate_purchase", "1");
      } else if (dice.chance(step == 0 ? 0.02 : 0.18)) {
        followLink();
      } else {
        viewPage(step == 0 || dice.chance(0.02));
      }
      setCustomVariables();
      send(millis, step + 1);
      millis += visit.pauseMillis(dice);
    }
    return rows;
  }

  private void describeVisitor() {
    long high = visit.visitor();
    long low = Hashes.mix(high, 0);
    carried.put("username", Row.SUITE);
    carried.put("post_visid_high", Long.toUnsignedString(high));
    carried.put("post_visid_low", Long.toUnsignedString(low));
    boolean hasCloudId = Hashes.below(10, high, 1) > 0;
    carried.put("mcvisid", hasCloudId ? padded(high >>> 1) + padded(low >>> 1) : "0".repeat(38));
    carried.put("browser", Lookups.browserId(Hashes.below(Lookups.browserCount(), high, 2)));
    carried.put("visit_num", Integer.toString(visit.number()));
    carried.put("visit_start_time_gmt", Long.toString(Math.floorDiv(visit.startMillis(), 1_000)));
    carried.put("exclude_hit", visit.isRobot(200) ? "1" : "0");
    carried.put("hit_source", dice.chance(0.02) ? "2" : "1");
    carried.put("customer_perspective", "0");
    carried.put("duplicate_purchase", "0");
    carried.put("post_page_event", "0");
    carried.put("va_instance_event", "0");
    carried.put("va_closer_id", "0");
    carried.put("post_product_list", ";;;;");
    if (visit.number() > 1 && Hashes.below(3, high, 3) == 0) {
      // Left over from an earlier visit, and so not a touch.
      carried.put("post_campaign", Shop.CAMPAIGNS.get(Hashes.below(4, high, 4)));
      carried.put("va_closer_id", plan.marketingChannels() ? "2" : "0");
    }
  }

  private static String padded(long half) {
    String digits = Long.toString(half);
    return "0".repeat(19 - digits.length()) + digits;
  }

  private void viewPage(boolean arriving) {
    Page page = dice.pickPopular(Shop.PAGES);
    if (dice.chance(0.35)) {
      Product product = dice.pickPopular(Shop.PRODUCTS);
      page = product.page();
      events.add(PRODUCT_VIEW);
      hit.put("post_product_list", line(product, 1, ""));
    }
    show(page);
    if (arriving) {
      arrive(page);
    }
  }

  private void show(Page page) {
    hit.put("post_pagename", page.name());
    hit.put("post_page_url", page.url());
    hit.put("post_channel", page.section());
    hit.put("post_referrer", previousUrl);
    previousUrl = page.url();
  }

  private void arrive(Page page) {
    Landing landing = Landing.pick(dice);
    hit.put("post_referrer", landing.referrer());
    hit.put("post_page_url", landing.url(page.url(), dice));
    if (landing.isMarketing() && dice.chance(0.9)) {
      if (dice.chance(0.95)) {
        events.add(CAMPAIGN_VIEW);
      }
      hit.put("campaign", landing.campaign());
      carried.put("post_campaign", landing.campaign());
    }
    // The suite's rules miss most arrivals, so that hits with and without a channel are mixed.
    if (plan.marketingChannels() && dice.chance(0.35)) {
      hit.put("va_instance_event", "1");
      carried.put("va_closer_id", Integer.toString(landing.marketingChannel()));
    }
  }

  private void followLink() {
    hit.put("post_page_event", Integer.toString(100 + dice.below(3)));
    if (dice.chance(0.3)) {
      events.add(CART_ADD);
      hit.put("post_product_list", line(dice.pickPopular(Shop.PRODUCTS), 1 + dice.below(2), ""));
    }
  }

  private void purchase() {
    int sign = dice.chance(0.04) ? -1 : 1;
    boolean hasProductEvents = dice.chance(0.2);
    StringJoiner lines = new StringJoiner(",");
    for (int left = 1 + dice.below(3); left > 0; left--) {
      String productEvents = hasProductEvents ? EVENT12 + "=" + left + ".25|205=1" : "";
      lines.add(line(dice.pickPopular(Shop.PRODUCTS), sign * (1 + dice.below(3)), productEvents));
    }
    purchaseId =
        dice.chance(0.95)
            ? "P" + Long.toString(dice.bits() >>> 12, 36)
            : dice.pick(List.of("", "undefined"));
    purchaseLines = lines.toString();
    AmendedOrders.Line fixed = visit.line();
    if (fixed != null) {
      purchaseId = fixed.orderId();
      purchaseLines = line(fixed.product(), fixed.quantity(), "");
    }
    showReceipt();
    if (!rows.isEmpty() && dice.chance(0.5)) {
      hit.put("post_referrer", dice.pickPopular(Shop.PAYMENT_SITES));
    }
    if (hasProductEvents) {
      events.add(dice.chance(0.8) ? EVENT12 : EVENT12 + "=7");
    }
  }

  private void showReceipt() {
    show(Shop.RECEIPT);
    events.add(PURCHASE);
    hit.put("post_purchaseid", purchaseId);
    hit.put("post_product_list", purchaseLines);
  }

  private static String line(Product product, int quantity, String productEvents) {
    return String.join(
        ";",
        protect(product.category()),
        protect(product.id()),
        Integer.toString(quantity),
        product.total(quantity),
        productEvents,
        "107=::hash::0");
  }

  private static String protect(String text) {
    return LIST_DELIMITERS.matcher(text).replaceAll("^$0");
  }

  private void setCustomVariables() {
    if (dice.chance(0.06)) {
      String promotion = dice.pick(PROMOTIONS);
      events.add(EVAR5_SET);
      hit.put("evar5", promotion);
      carried.put("post_evar5", promotion);
    }
    if (!events.contains(PURCHASE) && dice.chance(0.02)) {
      events.add(dice.chance(0.7) ? EVENT12 : EVENT12 + "=2.5");
    }
    // These ids contain those of purchases, product views and campaign views.
    events.add(dice.chance(0.5) ? "100,120" : "100,201,20120");
  }

  private void send(long millis, int position) {
    Instant time = Instant.ofEpochMilli(millis);
    Map<String, String> columns = new HashMap<>(64);
    columns.putAll(carried);
    columns.putAll(hit);
    columns.put("hitid_high", Long.toString(3_600_000_000_000_000_000L + ((millis / 1_000) << 31)));
    columns.put("hitid_low", Long.toUnsignedString(dice.bits()));
    columns.put("post_cust_hit_time_gmt", Long.toString(time.getEpochSecond()));
    columns.put("date_time", AdobeTime.format(LocalDateTime.ofInstant(time, plan.zone())));
    columns.put("visit_page_num", Integer.toString(position));
    columns.put("post_event_list", String.join(",", events));
    TimedRow row = new TimedRow(millis, new Row(Row.Source.ADOBE, columns));
    rows.add(row);
    if (dice.chance(0.008)) {
      rows.add(row);
    }
    if (dice.chance(0.011)) {
      Row twin = row.row().with("hitid_low", Long.toUnsignedString(dice.bits()));
      rows.add(new TimedRow(millis, excluded(twin)));
    }
  }

  private Row excluded(Row row) {
    return switch (dice.below(3)) {
      case 0 -> row.with("exclude_hit", dice.pick(List.of(1, 4, 7, 11)));
      case 1 -> row.with("hit_source", dice.pick(List.of(5, 7, 8, 9)));
      default -> row.with("customer_perspective", 1).with("visit_num", 0);
    };
  }
}
