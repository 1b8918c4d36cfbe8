package dev.footfall.testing.internal.oracle;

import static java.util.Objects.requireNonNullElse;

import dev.footfall.testing.Row;
import dev.footfall.testing.internal.feed.Lookups;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads Adobe hits as events. */
final class AdobeEvents {
  private static final Set<String> DATA_SOURCES = Set.of("5", "7", "8", "9");

  private AdobeEvents() {}

  static boolean isExcluded(Row row) {
    Map<String, String> hit = row.columns();
    return !hit.getOrDefault("exclude_hit", "0").equals("0")
        || DATA_SOURCES.contains(hit.getOrDefault("hit_source", "1"))
        || !hit.getOrDefault("customer_perspective", "0").equals("0");
  }

  static Event read(Row row, Settings settings) {
    Event event = new Event(row, settings);
    Map<String, String> fired = eventList(row.get("post_event_list"), ',');
    boolean purchase = fired.containsKey("1") && !"1".equals(row.get("duplicate_purchase"));
    event.isPageView = row.get("post_pagename") != null || row.get("post_page_url") != null;
    for (List<String> product : products(row)) {
      String name = product.get(1).replaceAll("\\^(.)", "$1");
      if (!name.isEmpty()) {
        event.products.add(name);
      }
      if (purchase) {
        event.lines.add(
            new Line(
                name.isEmpty() ? null : name,
                Money.parse(product.get(2)),
                Money.parse(product.get(3))));
      }
    }
    String visit = row.get("visit_num") + ":" + row.get("visit_start_time_gmt");
    Map<String, @Nullable Object> content = event.content;
    content.put("account", requireNonNullElse(row.get("username"), "default"));
    content.put("visitor_id", row.get("post_visid_high") + ":" + row.get("post_visid_low"));
    content.put(
        "event_id",
        row.get("hitid_high") == null
            ? visit + ":" + row.get("visit_page_num")
            : row.get("hitid_high") + ":" + row.get("hitid_low"));
    content.put("kind", kind(purchase, fired.containsKey("2"), event.isPageView));
    content.put("source_session_id", visit);
    content.put("page_name", row.get("post_pagename"));
    content.put("page_url", row.get("post_page_url"));
    content.put("referrer", row.get("post_referrer"));
    content.put("campaign", campaign(row, fired, settings.campaignFrom()));
    content.put("channel", channel(row, fired, settings.channelFrom()));
    content.put("source", null);
    event.hasOwnTouchesOnly =
        !row.columns().getOrDefault("va_closer_id", "0").equals("0")
            && !settings.isBeforeUpgrade(event.time);
    content.put("order_id", purchase ? Ids.of(row.get("post_purchaseid")) : null);
    content.put("quantity", purchase ? Money.sum(event.lines, Line::quantity) : null);
    content.put("revenue", purchase ? Money.sum(event.lines, Line::revenue) : null);
    for (String column : settings.keep()) {
      String value = row.get(column);
      event.kept.put(
          column, value != null && settings.lookups() ? Lookups.resolve(column, value) : value);
    }
    for (String metric : settings.metrics()) {
      event.metrics.put(metric, metric(row, fired, customEventId(metric)));
    }
    String goal = settings.goal();
    event.reachesGoal = goal != null && fired.containsKey(customEventId(goal));
    return event;
  }

  private static String kind(boolean purchase, boolean productView, boolean pageView) {
    if (purchase) {
      return "conversion";
    }
    if (productView) {
      return "product_view";
    }
    return pageView ? "page_view" : "other";
  }

  private static @Nullable String campaign(
      Row row, Map<String, String> fired, @Nullable String from) {
    if (from != null) {
      return setOnThisHit(row, fired, from);
    }
    boolean set = fired.containsKey("20") || row.get("campaign") != null;
    return set ? row.get("post_campaign") : null;
  }

  private static @Nullable String channel(
      Row row, Map<String, String> fired, @Nullable String from) {
    if (from != null) {
      return setOnThisHit(row, fired, from);
    }
    String channel = row.get("va_closer_id");
    return "1".equals(row.get("va_instance_event")) && !"0".equals(channel) ? channel : null;
  }

  private static @Nullable String setOnThisHit(Row row, Map<String, String> fired, String column) {
    if (!column.matches("(post_)?evar\\d+")) {
      return row.get(column);
    }
    int number = Integer.parseInt(column.replaceAll("\\D", ""));
    String instanceEvent = Integer.toString(number <= 100 ? 99 + number : 9_899 + number);
    return fired.containsKey(instanceEvent) ? row.get("post_evar" + number) : null;
  }

  private static String customEventId(String name) {
    int number = Integer.parseInt(name.substring("event".length()));
    return Integer.toString(number <= 100 ? 199 + number : 19_999 + number);
  }

  private static BigDecimal metric(Row row, Map<String, String> fired, String id) {
    if (!fired.containsKey(id)) {
      return Money.ZERO;
    }
    BigDecimal listed = Money.parse(fired.get(id));
    if (listed != null) {
      return listed;
    }
    List<String> ofProducts =
        products(row).stream()
            .map(product -> eventList(product.get(4), '|').getOrDefault(id, ""))
            .filter(value -> !value.isEmpty())
            .toList();
    return ofProducts.isEmpty() ? Money.ONE : Money.sum(ofProducts, Money::parse);
  }

  /** The value of each event by its id, empty where it has none. */
  private static Map<String, String> eventList(@Nullable String list, char delimiter) {
    Map<String, String> values = new HashMap<>();
    for (String event : split(requireNonNullElse(list, ""), delimiter)) {
      List<String> idAndValue = split(event + "=", '=');
      values.put(idAndValue.get(0), idAndValue.get(1));
    }
    return values;
  }

  /** Category, name, quantity, price and events of each product, with their carets still in. */
  private static List<List<String>> products(Row row) {
    return split(requireNonNullElse(row.get("post_product_list"), ""), ',').stream()
        .map(product -> split(product + ";;;;", ';'))
        .toList();
  }

  private static List<String> split(String text, char delimiter) {
    List<String> parts = new ArrayList<>();
    int start = 0;
    for (int i = 0; i < text.length(); i += text.charAt(i) == '^' ? 2 : 1) {
      if (text.charAt(i) == delimiter) {
        parts.add(text.substring(start, i));
        start = i + 1;
      }
    }
    parts.add(text.substring(start));
    return parts;
  }
}
