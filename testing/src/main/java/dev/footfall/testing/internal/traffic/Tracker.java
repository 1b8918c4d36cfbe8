package dev.footfall.testing.internal.traffic;

import dev.footfall.testing.internal.Hashes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The software that writes a visitor's table rows, and the device on which it runs. */
record Tracker(Dialect dialect, String device, String userAgent) {
  private static final String WEBKIT = " AppleWebKit/537.36 (KHTML, like Gecko) Chrome/131.0.0.0";
  private static final String BACK_OFFICE = "python-requests/2.32.3";

  private record Device(String kind, String userAgent) {}

  // The last two are people whom a careless list of robots would catch.
  private static final List<Device> DEVICES =
      List.of(
          new Device(
              "desktop", "Mozilla/5.0 (Windows NT 10.0; Win64; x64)" + WEBKIT + " Safari/537.36"),
          new Device(
              "desktop", "Mozilla/5.0 (X11; Linux x86_64; rv:134.0) Gecko/20100101 Firefox/134.0"),
          new Device(
              "phone", "Mozilla/5.0 (Linux; Android 10; K)" + WEBKIT + " Mobile Safari/537.36"),
          new Device(
              "tablet", "Mozilla/5.0 (Linux; Android 13; SM-X200)" + WEBKIT + " Safari/537.36"),
          new Device(
              "phone",
              "Mozilla/5.0 (Linux; Android 11; CUBOT X50)" + WEBKIT + " Mobile Safari/537.36"),
          new Device("phone", "okhttp/4.12.0"));

  /** The column in which a tracker names events, its names, and what it writes on every row. */
  record Dialect(String column, Map<String, String> names, Map<String, String> constants) {}

  private static final Dialect FOOTFALL =
      new Dialect("kind", Map.of("refund", "conversion", "checkout", "other"), Map.of());
  private static final Dialect GOOGLE =
      new Dialect(
          "kind",
          Map.of(
              "product_view", "view_item",
              "conversion", "purchase",
              "checkout", "begin_checkout",
              "other", "add_to_cart"),
          Map.of("user_id", "0"));
  private static final Dialect SEGMENT =
      new Dialect(
          "event_name",
          Map.of(
              "page_view", "page",
              "product_view", "Product Viewed",
              "conversion", "Order Completed",
              "refund", "Order Refunded",
              "checkout", "Checkout Started",
              "ping", "Heartbeat",
              "other", "Product Added"),
          Map.of("user_id", "anonymous", "channel", "web"));
  private static final List<Dialect> DIALECTS =
      List.of(FOOTFALL, FOOTFALL, FOOTFALL, GOOGLE, SEGMENT);

  static Tracker of(Visit visit, boolean robot) {
    long visitor = visit.visitor();
    Device device = DEVICES.get(Hashes.below(DEVICES.size(), visitor, 3));
    String agent =
        robot ? Shop.ROBOTS.get(Hashes.below(Shop.ROBOTS.size(), visitor, 6)) : device.userAgent();
    Dialect dialect = DIALECTS.get(Hashes.below(DIALECTS.size(), visitor, 7));
    return new Tracker(dialect, device.kind(), visit.amendsAnOrder() ? BACK_OFFICE : agent);
  }

  /** Begins the row of one of Footfall's kinds, a {@code refund} or a {@code checkout}. */
  Map<String, String> row(String what) {
    Map<String, String> row = new HashMap<>(dialect.constants());
    row.put(dialect.column(), dialect.names().getOrDefault(what, what));
    row.put("user_agent", userAgent);
    return row;
  }

  /** A tracker that has a name for refunds writes their amounts without a sign. */
  int signed(int amount) {
    return dialect.equals(FOOTFALL) ? amount : Math.abs(amount);
  }
}
