package dev.footfall.serving.internal.api;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Range;
import com.google.common.html.HtmlEscapers;
import dev.footfall.serving.internal.report.Texts;
import dev.footfall.serving.internal.store.Neighbour;
import dev.footfall.serving.internal.store.Product;
import dev.footfall.serving.internal.store.ServedTable;
import dev.footfall.serving.internal.store.Store;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code /ad}: a product and its best neighbours that are in stock, as a page for a frame. */
final class AdPage implements Route {
  private static final int NEIGHBOURS = 3;
  private static final int MOST_NEIGHBOURS = 20;
  private static final int LONGEST_TEXT = 300;
  private static final Pattern WEB_ADDRESS =
      Pattern.compile("(?i)https?://[^/\\\\?#\\s\\p{Cc}]\\P{Cc}*");

  private static final String STYLE = Texts.of(AdPage.class, "ad.css");

  private static final String PAGE =
      """
      <!DOCTYPE html>
      <html>
      <head>
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <title>%s</title>
      <style>%s</style>
      </head>
      <body>
      <main>
      %s<div class="neighbours">
      %s</div>
      </main>
      </body>
      </html>
      """;

  /** Ad servers add parameters of their own to defeat caches, so unknown ones pass here. */
  @Override
  public Store.Question<String> prepare(Parameters parameters, Grant grant) {
    int top = parameters.count("top", NEIGHBOURS, Range.closed(0, MOST_NEIGHBOURS));
    return Subject.question(parameters, grant, subject -> assemble(subject, top));
  }

  private static String assemble(Subject subject, int top) throws IOException {
    subject.require(ServedTable.PRODUCTS);
    Product lead = subject.entry().orElseThrow(() -> subject.absent("the catalogue"));
    List<String> ids = subject.neighbours().stream().map(Neighbour::otherId).toList();
    Map<String, Product> entries = subject.snapshot().products(subject.account(), ids);
    StringBuilder cards = new StringBuilder();
    int shown = 0;
    for (String id : ids) {
      Product other = entries.getOrDefault(id, Product.UNKNOWN);
      if (shown < top && Boolean.TRUE.equals(other.inStock())) {
        cards.append(card(id, other, null));
        shown++;
      }
    }
    return PAGE.formatted(
        text(requireNonNullElse(lead.name(), subject.id())),
        STYLE,
        card(subject.id(), lead, lead.description()),
        cards);
  }

  private static String card(String id, Product product, @Nullable String description) {
    String link = address(product.url());
    String image = address(product.image());
    return "<a class=\"product\" data-product=\"%s\"%s>%s<div>%s%s%s%s</div></a>\n"
        .formatted(
            escape(id),
            link == null
                ? ""
                : " href=\"" + link + "\" target=\"_blank\" rel=\"noopener sponsored\"",
            image == null ? "" : "<img src=\"" + image + "\" alt=\"\">",
            span("name", requireNonNullElse(product.name(), id)),
            span("price", price(product)),
            span("stock", Boolean.FALSE.equals(product.inStock()) ? "Out of stock" : null),
            span("description", description));
  }

  private static String span(String kind, @Nullable String content) {
    return content == null ? "" : "<span class=\"" + kind + "\">" + text(content) + "</span>";
  }

  /** With the currency's usual decimals, and any more that the price has. */
  private static @Nullable String price(Product product) {
    if (product.price() == null) {
      return null;
    }
    int usual =
        Currency.getAvailableCurrencies().stream()
            .filter(currency -> currency.getCurrencyCode().equals(product.currency()))
            .mapToInt(currency -> Math.max(0, currency.getDefaultFractionDigits()))
            .findAny()
            .orElse(2);
    BigDecimal amount = product.price().stripTrailingZeros();
    return amount
            .setScale(Math.max(usual, amount.scale()), RoundingMode.UNNECESSARY)
            .toPlainString()
        + (product.currency() == null ? "" : " " + product.currency());
  }

  /** Ready for an attribute; null unless it is HTTP or HTTPS. */
  private static @Nullable String address(@Nullable String url) {
    return url != null && WEB_ADDRESS.matcher(url).matches() ? escape(url) : null;
  }

  private static String text(String crawled) {
    return escape(
        crawled.codePointCount(0, crawled.length()) <= LONGEST_TEXT
            ? crawled
            : crawled.substring(0, crawled.offsetByCodePoints(0, LONGEST_TEXT)) + "…");
  }

  private static String escape(String crawled) {
    return HtmlEscapers.htmlEscaper().escape(crawled);
  }
}
