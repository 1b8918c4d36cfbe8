package dev.footfall.testing.internal.traffic;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The imaginary shop: its pages, products and marketing. */
final class Shop {
  record Page(String name, String url, String section) {}

  record Product(String id, String category, long cents, Page page) {
    String total(int quantity) {
      return BigDecimal.valueOf(cents * quantity, 2).toPlainString();
    }
  }

  private static final String SITE = "https://shop.example/";
  private static final List<String> CATEGORIES =
      List.of("shoes", "coats", "bags", "hats, caps", "café", "tents;tarps");

  static final Page RECEIPT = new Page("checkout:receipt", SITE + "checkout/receipt", "checkout");
  static final Page PAYMENT = new Page("checkout:payment", SITE + "checkout/payment", "checkout");
  static final List<Page> PAGES = pages();
  static final List<Product> PRODUCTS = IntStream.range(0, 500).mapToObj(Shop::product).toList();
  static final List<String> CAMPAIGNS =
      List.of(
          "spring sale",
          "brand-search",
          "newsletter-12",
          "retarget-cart",
          "été-2026",
          "partner:outdoors",
          "new-arrivals",
          "free-shipping",
          "loyalty",
          "video-launch",
          "clearance",
          "gift-guide");

  /** Where a buyer comes back from after paying. No list knows the bank. */
  static final List<String> PAYMENT_SITES =
      List.of(
          "https://www.paypal.com/",
          "https://checkout.stripe.com/",
          "https://secure.bank.example/3ds",
          "https://pay.shop.example/",
          "https://pay.klarna.com/");

  static final List<String> ROBOTS =
      List.of(
          "Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)",
          "Mozilla/5.0 (compatible; bingbot/2.0; +http://www.bing.com/bingbot.htm)",
          "Mozilla/5.0 (compatible; AhrefsBot/7.0; +http://ahrefs.com/robot/)",
          "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko)"
              + " HeadlessChrome/131.0.0.0 Safari/537.36");

  /** What a tracker sends when it has no id. */
  static final List<String> PLACEHOLDERS =
      List.of("undefined", "null", "(not set)", "NaN", "00000000-0000-0000-0000-000000000000");

  private Shop() {}

  private static List<Page> pages() {
    List<Page> pages = new ArrayList<>();
    pages.add(new Page("home", SITE, "home"));
    pages.add(new Page("search results", SITE + "search", "search"));
    pages.add(new Page("cart", SITE + "cart", "checkout"));
    pages.add(new Page("", SITE + "untitled", "help"));
    for (int i = 0; i < CATEGORIES.size(); i++) {
      pages.add(new Page("category:" + CATEGORIES.get(i), SITE + "category/" + i, "catalogue"));
    }
    pages.add(new Page("Größen – 尺码 👟", SITE + "sizes", "help"));
    for (int i = 1; i <= 40; i++) {
      pages.add(new Page("journal:story " + i, SITE + "journal/story-" + i, "journal"));
    }
    pages.add(new Page("help:\"returns\"\tand refunds", SITE + "help/returns", "help"));
    pages.add(new Page("help:first line\nsecond line", SITE + "help/contact", "help"));
    pages.add(new Page("files\\new\\", SITE + "help/files", "help"));
    return List.copyOf(pages);
  }

  private static Product product(int index) {
    String id = index % 25 == 7 ? "kit " + index + ", size=M^2" : "sku-" + (1_000 + index);
    Page page = new Page("product:" + id, SITE + "product/" + index, "catalogue");
    return new Product(
        id, CATEGORIES.get(index % CATEGORIES.size()), 499 + index * 3_700L % 15_000, page);
  }
}
