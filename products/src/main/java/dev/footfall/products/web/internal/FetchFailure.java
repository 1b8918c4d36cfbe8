package dev.footfall.products.web.internal;

import java.util.Locale;

/** Why an address gave nothing. It ends the work on that address alone, and has no stack trace. */
public final class FetchFailure extends Exception {
  private static final long serialVersionUID = 1;

  /** The reasons that a crawl's rejects can have. */
  public enum Reason {
    BAD_URL,
    HOST_NOT_NAMED,
    ROBOTS,
    UNREACHABLE,
    TIMEOUT,
    DEFERRED,
    HTTP_STATUS,
    REDIRECTS,
    TOO_LARGE,
    MALFORMED,
    BAD_SITEMAP,
    BAD_BLOCK,
    BAD_PRICE,
    NO_PRODUCT,
    NO_ID,
    DUPLICATE_ID;

    /** The name in the rejects and the summary. */
    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private final Reason reason;
  private final String detail;

  public FetchFailure(Reason reason, String detail) {
    super(detail, null, false, false);
    this.reason = reason;
    this.detail = detail;
  }

  public Reason reason() {
    return reason;
  }

  public String detail() {
    return detail;
  }
}
