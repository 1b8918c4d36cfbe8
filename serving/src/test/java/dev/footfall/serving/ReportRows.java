package dev.footfall.serving;

import dev.footfall.testing.Row;
import dev.footfall.testing.Traffic;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** The rows of the report's tests: a shop's fortnight, and some small accounts that are awkward. */
final class ReportRows {
  static final String MARKUP = "</script><img src=x onerror=document.title='run'><!--";
  static final int MANY_CAMPAIGNS = 1_200;

  private static final Instant NOON = Instant.parse("2026-03-02T12:00:00Z");
  private static final List<String> COUNTRIES = List.of("GB", "DE");

  private ReportRows() {}

  static List<Row> all() {
    List<Row> rows = new ArrayList<>();
    for (Row row : Traffic.table().withHits(4_000).withDays(14)) {
      String country = COUNTRIES.get(row.time().hashCode() & 1);
      rows.add(row.with("account", "shop").with("country", country));
    }
    addShoppers(rows);
    for (String name : List.of(MARKUP, "=1+1")) {
      rows.add(event("odd", name, 0, "click").with("campaign", name).with("cost", "2.123456"));
      rows.add(
          event("odd", name, 1, "conversion")
              .with("campaign", name)
              .with("order_id", name)
              .with("revenue", "49382716054.25"));
      rows.add(event("odd", name, 2, "page_view").with("page_name", name));
    }
    rows.add(event(MARKUP, "no orders and no pages", 0, "other"));
    for (int i = 0; i < MANY_CAMPAIGNS; i++) {
      rows.add(
          event("many", "v" + i, i, "conversion")
              .with("campaign", "c" + i)
              .with("order_id", "o" + i)
              .with("revenue", 1 + i));
    }
    return rows;
  }

  /** Some who take the shop's steps in order, and stop after each. */
  private static void addShoppers(List<Row> rows) {
    List<String> steps = List.of("view_item", "add_to_cart", "begin_checkout", "purchase");
    for (int shopper = 0; shopper < 28; shopper++) {
      for (int step = 0; step <= shopper % steps.size(); step++) {
        Row row =
            event(
                "shop",
                "shopper" + shopper,
                Duration.ofHours(9L * shopper).toSeconds() + step,
                steps.get(step));
        rows.add(step == 3 ? row.with("order_id", "s" + shopper).with("revenue", 30) : row);
      }
    }
  }

  private static Row event(String account, String visitor, long seconds, String kind) {
    return Row.event(visitor, NOON.plusSeconds(seconds))
        .with("account", account)
        .with("kind", kind);
  }
}
