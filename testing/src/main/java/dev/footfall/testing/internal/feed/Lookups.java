package dev.footfall.testing.internal.feed;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The lookup files of a generated delivery. */
public final class Lookups {
  private record Browser(String id, String name) {}

  // Real ids pass 2^31, and real lookup files hold bytes that are not UTF-8.
  private static final List<Browser> BROWSERS =
      List.of(
          new Browser("70", "Chrome 131"),
          new Browser("2861540417", "Chrome 132"),
          new Browser("912", "Safari 18"),
          new Browser("4100200300", "Mobile Safari 18"),
          new Browser("655", "Firefox 134"),
          new Browser("1204", "Navigateur intégré 2"));

  private Lookups() {}

  public static int browserCount() {
    return BROWSERS.size();
  }

  public static String browserId(int index) {
    return BROWSERS.get(index).id();
  }

  /** The name that a delivery's lookups give to a column's value, or else the value. */
  public static String resolve(String column, String value) {
    if (!column.equals("browser")) {
      return value;
    }
    return BROWSERS.stream()
        .filter(browser -> browser.id().equals(value))
        .map(Browser::name)
        .findFirst()
        .orElse(value);
  }

  /** The files by name, with the header among them. */
  static Map<String, byte[]> files(HitEncoder encoder) {
    StringBuilder browsers = new StringBuilder();
    BROWSERS.forEach(browser -> browsers.append(browser.id() + "\t" + browser.name() + "\n"));
    Map<String, byte[]> files = new LinkedHashMap<>();
    files.put("browser.tsv", browsers.toString().getBytes(ISO_8859_1));
    files.put("column_headers.tsv", encoder.header());
    files.put("event.tsv", events().getBytes(ISO_8859_1));
    files.put("referrer_type.tsv", "1\tInside\tinside\n2\tOutside\toutside\n".getBytes(ISO_8859_1));
    return files;
  }

  private static String events() {
    StringBuilder events =
        new StringBuilder("1\tPurchase\n2\tProduct View\n12\tCart Add\n20\tCampaign View\n");
    for (int i = 1; i <= 100; i++) {
      events.append((99 + i) + "\tInstance of eVar" + i + "\n");
    }
    for (int i = 1; i <= 200; i++) {
      events.append((i <= 100 ? 199 + i : 19_999 + i) + "\tCustom Event " + i + "\n");
    }
    return events.toString();
  }
}
