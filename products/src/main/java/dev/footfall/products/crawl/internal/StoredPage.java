package dev.footfall.products.crawl.internal;

import dev.footfall.products.markup.internal.PageProduct;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * What is remembered of a page from one crawl to the next.
 *
 * @param url as it was listed
 * @param foundAt where it was, after redirects
 * @param account the one that {@code --account} named
 * @param stamp how to tell that it has not changed; null to read it again in any case
 * @param isFlawed whether a block or a price on it could not be read
 */
record StoredPage(
    String url,
    String foundAt,
    @Nullable String account,
    @Nullable Stamp stamp,
    boolean isFlawed,
    List<PageProduct> products)
    implements Serializable {
  private static final long DAY = TimeUnit.DAYS.toMillis(1);

  /**
   * What was known of a page when it was last asked for. Times are in milliseconds.
   *
   * @param selectors those that it was read with
   * @param lastmod what its sitemap said
   */
  record Stamp(
      Map<String, String> selectors,
      @Nullable String etag,
      @Nullable String lastModified,
      @Nullable Long lastmod,
      long checked)
      implements Serializable {
    /** Whether a sitemap's time shows that there is no need to ask. */
    boolean isCurrent(@Nullable Long listed, long now) {
      if (listed == null || !listed.equals(lastmod)) {
        return false;
      }
      // A bare date hides a second change on that day, so the page is asked for once after it.
      long dayEnd = listed + DAY;
      return listed % DAY != 0 || checked >= dayEnd || now < dayEnd;
    }

    /** The headers that ask for the page only if it has changed. */
    Map<String, String> conditions() {
      Map<String, String> headers = new HashMap<>();
      if (etag != null) {
        headers.put("If-None-Match", etag);
      }
      if (lastModified != null) {
        headers.put("If-Modified-Since", lastModified);
      }
      return headers;
    }
  }

  StoredPage withStamp(@Nullable Stamp later) {
    return new StoredPage(url, foundAt, account, later, isFlawed, products);
  }

  /** What to keep, when this was read in place of an earlier page that may be the last good one. */
  StoredPage after(@Nullable StoredPage earlier) {
    if (earlier == null) {
      return this;
    }
    boolean lost = products.isEmpty() && !earlier.products.isEmpty();
    boolean lostAPrice = isFlawed && priced() < earlier.priced();
    return lost || lostAPrice ? earlier.withStamp(null) : withAccount(earlier.account);
  }

  StoredPage withAccount(@Nullable String named) {
    return named == null ? this : new StoredPage(url, foundAt, named, stamp, isFlawed, products);
  }

  private long priced() {
    return products.stream().filter(product -> product.offer().price() != null).count();
  }
}
