package dev.footfall.testing.internal.feed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.footfall.testing.internal.Hashes;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Values for the columns that no rule reads, which give a wide row the size of a real one and make
 * it compress as well. They follow from the row, so a repeated hit is repeated byte for byte.
 */
final class Padding {
  /** Values of which a row takes one, chosen by the value of another of its columns. */
  static final class Choices {
    private final String chooser;
    private final byte[][] values;

    private Choices(String chooser, int count, IntFunction<String> value) {
      this.chooser = chooser;
      values =
          IntStream.range(0, count)
              .mapToObj(index -> value.apply(index).getBytes(UTF_8))
              .toArray(byte[][]::new);
    }

    String chooser() {
      return chooser;
    }

    byte[] pick(@Nullable String key) {
      return values[key == null ? 0 : Hashes.below(values.length, key.hashCode(), values.length)];
    }
  }

  private static final String VISITOR = "post_visid_low";
  private static final String PAGE = "post_channel";
  private static final Map<String, Choices> CHOICES = new HashMap<>();
  private static final Map<String, String> COPIES = new HashMap<>();

  static {
    for (String column :
        FeedColumns.words(
            "channel event_list page_url pagename product_list purchaseid referrer visid_high"
                + " visid_low")) {
      COPIES.put(column, "post_" + column);
    }
    COPIES.put("prop20", "post_page_url");
    COPIES.put("hit_time_gmt", "post_cust_hit_time_gmt");
    COPIES.put("last_hit_time_gmt", "visit_start_time_gmt");
    constant(
        "0",
        """
        click_action_type click_context_type click_sourceid cust_hit_time_gmt daily_visitor
        first_hit_ref_type hourly_visitor last_purchase_num last_purchase_time_gmt mobile_id
        monthly_visitor new_visit paid_search post_search_engine prev_page quarterly_visitor
        search_engine search_page_num secondary_hit sourceid va_finder_id va_new_engagement
        visid_timestamp visit_search_engine weekly_visitor yearly_visitor""");
    constant("Y", "cookies post_cookies persistent_cookie post_persistent_cookie sampled_hit");
    constant("N", "homepage java_enabled post_java_enabled truncated_hit visid_new");
    constant("USD", "currency post_currency");
    constant("shop.example", "user_server post_user_server prop1 post_prop1");
    constant("JS-2.27.0", "code_ver");
    constant("web:storefront:production", "evar1 post_evar1 prop2 post_prop2");
    constant("consent:analytics=yes|ads=yes|personal=no", "evar90 post_evar90");
    constant("release 2026.02.3 (stable)", "evar120 post_evar120");
    constant("experiments:checkout=control|search=ranked|menu=wide", "evar150 post_evar150");
    vary(
        "first_hit_page_url visit_start_page_url", VISITOR, 40, i -> "https://shop.example/l/" + i);
    vary("evar44 post_evar44", "date_time", 20_000, i -> Long.toHexString(Hashes.mix(i, 0)));
    vary("evar60 post_evar60 prop60 post_prop60", "hitid_low", 900, i -> "load-time:" + (99 + i));
    vary("user_agent", VISITOR, 12, Padding::userAgent);
    vary("ip", VISITOR, 50_000, i -> "10." + i % 199 + "." + i / 256 + "." + i % 256);
    vary("geo_city", VISITOR, 60, i -> "town " + i);
    vary("geo_zip", VISITOR, 60, i -> Integer.toString(10_001 + i * 977));
    vary("accept_language", VISITOR, 2, i -> i == 0 ? "en-US,en;q=0.9" : "fr-CA,fr;q=0.8");
    vary("browser_width post_browser_width", VISITOR, 6, i -> Integer.toString(390 + i * 256));
    vary("evar21 post_evar21", VISITOR, 2, i -> i == 0 ? "guest shopper" : "signed-in member");
    vary("prop10 post_prop10 evar10 post_evar10", PAGE, 9, i -> "template:layout-" + i);
  }

  private Padding() {}

  static Set<String> columns() {
    Set<String> columns = new TreeSet<>(CHOICES.keySet());
    columns.addAll(COPIES.keySet());
    return columns;
  }

  static @Nullable Choices choices(String column) {
    return CHOICES.get(column);
  }

  /** The column whose value this one repeats, as a plain column repeats its {@code post_} twin. */
  static @Nullable String original(String column) {
    return COPIES.get(column);
  }

  private static void constant(String value, String columns) {
    vary(columns, VISITOR, 1, index -> value);
  }

  private static void vary(String columns, String chooser, int count, IntFunction<String> value) {
    Choices choices = new Choices(chooser, count, value);
    FeedColumns.words(columns).forEach(column -> CHOICES.put(column, choices));
  }

  private static String userAgent(int index) {
    String system = index % 2 == 0 ? "Windows NT 10.0; Win64; x64" : "Linux; Android 15; K";
    return "Mozilla/5.0 ("
        + system
        + ") AppleWebKit/537.36 (KHTML, like Gecko) Chrome/"
        + (126 + index / 2)
        + ".0.0.0 Safari/537.36";
  }
}
