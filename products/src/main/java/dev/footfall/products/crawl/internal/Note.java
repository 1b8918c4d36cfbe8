package dev.footfall.products.crawl.internal;

import dev.footfall.products.web.internal.Address;
import dev.footfall.products.web.internal.FetchFailure;
import java.io.Serializable;
import java.time.Instant;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** What passes between the steps of a crawl. */
interface Note extends Serializable {
  /**
   * An address to fetch.
   *
   * @param listed as it was listed, which is what a page is remembered by
   * @param at where it is now thought to be, after redirects
   * @param source what listed it
   * @param lastmod when a sitemap says that the page changed, in milliseconds
   * @param depth how many sitemaps led to it
   */
  record Errand(
      Kind kind,
      Address listed,
      Address at,
      String source,
      @Nullable Long lastmod,
      int redirects,
      int depth)
      implements Note {
    /** What is expected at an address. */
    enum Kind {
      PAGE,
      SITEMAP,
      /** Whatever the user pointed at: a sitemap, a robots.txt, a site or a page. */
      INPUT
    }

    static Errand of(Kind kind, Address address, String source, @Nullable Long lastmod, int depth) {
      Address plain = kind == Kind.PAGE ? address.withoutTracking() : address;
      return new Errand(kind, plain, plain, source, lastmod, 0, depth);
    }

    Errand redirectedTo(Address target) {
      return new Errand(kind, listed, target, source, lastmod, redirects + 1, depth);
    }
  }

  /** Carries a host's rest into the next round. */
  record Pause(String host, Instant until) implements Note {}

  /**
   * What became of a page.
   *
   * @param page what to remember of it, if it was read or is unchanged
   */
  record Visit(String url, Outcome outcome, @Nullable StoredPage page) implements Note {
    /** The ends of a visit, from the one that tells most. */
    enum Outcome {
      READ,
      UNCHANGED,
      /** The server said 410. */
      GONE,
      /** The server said 404. */
      NOT_FOUND,
      FAILED;

      static Outcome ofStatus(int status) {
        return switch (status) {
          case 404 -> NOT_FOUND;
          case 410 -> GONE;
          default -> FAILED;
        };
      }
    }
  }

  /**
   * Something that could not be used.
   *
   * @param source what listed the address
   * @param ofListing whether pages may have gone unlisted because of it
   */
  record Fault(
      String url, String source, FetchFailure.Reason reason, String detail, boolean ofListing)
      implements Note {
    private static final int LONGEST = 4_096;

    static Fault of(String url, String source, FetchFailure refusal, boolean ofListing) {
      return new Fault(
          StringUtils.abbreviate(Address.hidePasswords(url), LONGEST),
          source,
          refusal.reason(),
          StringUtils.abbreviate(Address.hidePasswords(refusal.detail()), LONGEST),
          ofListing);
    }
  }
}
