package dev.footfall.testing.internal.oracle;

import static java.util.Objects.requireNonNullElse;

import dev.footfall.testing.Row;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads table rows as events. */
final class TableEvents {
  private static final List<String> COPIED =
      List.of(
          "visitor_id",
          "event_id",
          "user_id",
          "page_name",
          "page_url",
          "referrer",
          "order_id",
          "product_id",
          "currency");

  private TableEvents() {}

  static Event read(Row row, Settings settings) {
    Event event = new Event(row, settings);
    BigDecimal quantity = Money.parse(row.get("quantity"));
    BigDecimal unitPrice = Money.parse(row.get("unit_price"));
    BigDecimal revenue = Money.parse(row.get("revenue"));
    if (revenue == null && quantity != null && unitPrice != null) {
      revenue = Money.round(unitPrice.multiply(quantity));
    }
    String usualKind = row.get("order_id") == null ? "page_view" : "conversion";
    Map<String, @Nullable Object> content = event.content;
    content.put("account", requireNonNullElse(row.get("account"), "default"));
    COPIED.forEach(column -> content.put(column, row.get(column)));
    content.put("kind", requireNonNullElse(row.get("kind"), usualKind));
    content.put("source_session_id", row.get("session_id"));
    content.put("campaign", row.get(requireNonNullElse(settings.campaignFrom(), "campaign")));
    content.put("channel", row.get(requireNonNullElse(settings.channelFrom(), "channel")));
    content.put("quantity", quantity);
    content.put("unit_price", unitPrice);
    content.put("revenue", revenue);
    content.put("cost", Money.parse(row.get("cost")));
    Optional.ofNullable(row.get("product_id")).ifPresent(event.products::add);
    event.isPageView = event.is("page_view");
    event.lines.add(new Line(row.get("product_id"), quantity, revenue));
    settings.keep().forEach(column -> event.kept.put(column, row.get(column)));
    return event;
  }
}
