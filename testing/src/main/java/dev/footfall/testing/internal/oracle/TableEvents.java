package dev.footfall.testing.internal.oracle;

import static java.util.Objects.requireNonNullElse;

import dev.footfall.testing.Row;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads table rows as events. */
final class TableEvents {
  private static final List<String> IDS =
      List.of("visitor_id", "event_id", "order_id", "product_id");
  private static final List<String> COPIED =
      List.of("page_name", "page_url", "referrer", "currency");
  private static final Set<String> PLATFORMS = Set.of("web", "client", "server", "app");
  private static final Set<String> KINDS =
      Set.of("page_view", "product_view", "ping", "impression", "click", "conversion", "other");
  private static final Set<String> REFUND_NAMES = Set.of("refund", "order_refunded");

  /** Robots of generated traffic, and others that tests are likely to name. */
  private static final List<String> ROBOTS =
      List.of("Googlebot", "bingbot", "AhrefsBot", "HeadlessChrome", "python-requests", "curl/");

  private TableEvents() {}

  static boolean isRobots(Event event) {
    String agent = requireNonNullElse(event.row.get("user_agent"), "");
    return !event.is("conversion") && ROBOTS.stream().anyMatch(agent::contains);
  }

  static Event read(Row row, Settings settings) {
    Event event = new Event(row, settings);
    String kind = row.get("kind");
    String name = row.get("event_name");
    if (kind != null && !KINDS.contains(plain(kind))) {
      name = requireNonNullElse(name, kind);
      kind = null;
    }
    boolean refund = name != null && REFUND_NAMES.contains(plain(name));
    BigDecimal quantity = amount(row, "quantity", refund);
    BigDecimal unitPrice = Money.parse(row.get("unit_price"));
    BigDecimal revenue = amount(row, "revenue", refund);
    if (revenue == null && quantity != null && unitPrice != null) {
      revenue = Money.round(unitPrice.multiply(quantity));
    }
    Map<String, @Nullable Object> content = event.content;
    content.put("account", requireNonNullElse(row.get("account"), "default"));
    IDS.forEach(column -> content.put(column, Ids.of(row.get(column))));
    COPIED.forEach(column -> content.put(column, row.get(column)));
    content.put("user_id", Ids.ofUser(row.get("user_id")));
    content.put("source_session_id", Ids.of(row.get("session_id")));
    boolean ordered =
        event.text("order_id") != null || (row.get("order_id") != null && revenue != null);
    String usualKind = name != null ? kindOf(name) : ordered ? "conversion" : "page_view";
    content.put("kind", kind == null ? usualKind : plain(kind));
    content.put("event_name", name);
    String channelFrom = settings.channelFrom();
    content.put("campaign", row.get(requireNonNullElse(settings.campaignFrom(), "campaign")));
    content.put(
        "channel",
        channelFrom != null ? row.get(channelFrom) : Ids.unless(PLATFORMS, row.get("channel")));
    content.put("source", row.get(row.get("source") != null ? "source" : "utm_source"));
    content.put("quantity", quantity);
    content.put("unit_price", unitPrice);
    content.put("revenue", revenue);
    content.put("cost", Money.parse(row.get("cost")));
    Optional.ofNullable(event.text("product_id")).ifPresent(event.products::add);
    event.isPageView = event.is("page_view");
    event.lines.add(new Line(event.text("product_id"), quantity, revenue));
    settings.keep().forEach(column -> event.kept.put(column, row.get(column)));
    return event;
  }

  private static @Nullable BigDecimal amount(Row row, String column, boolean refund) {
    BigDecimal amount = Money.parse(row.get(column));
    return amount != null && refund ? amount.abs().negate() : amount;
  }

  private static String kindOf(String name) {
    String plain = plain(name);
    return switch (plain) {
      case "purchase", "order_completed", "transaction", "refund", "order_refunded" -> "conversion";
      case "view_item", "product_viewed" -> "product_view";
      case "page", "pageview", "screen_view" -> "page_view";
      default -> KINDS.contains(plain) ? plain : "other";
    };
  }

  private static String plain(String name) {
    return name.toLowerCase(Locale.ROOT).replace(' ', '_');
  }
}
