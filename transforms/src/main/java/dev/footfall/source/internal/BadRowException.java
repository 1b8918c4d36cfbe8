package dev.footfall.source.internal;

import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Ends the parsing of one row, which then goes to the rejects. It has no stack trace. */
public final class BadRowException extends RuntimeException {
  private static final long serialVersionUID = 1;
  private static final int LONGEST_QUOTE = 60;

  private final RejectReason reason;
  private final String detail;

  public BadRowException(RejectReason reason, String detail) {
    super(detail, null, false, false);
    this.reason = reason;
    this.detail = detail;
  }

  /** Reads as: {@code visit_num is "x", not a whole number}. */
  public static BadRowException of(
      RejectReason reason, String column, @Nullable String value, String expected) {
    String seen =
        value == null ? "empty" : '"' + StringUtils.abbreviate(value, LONGEST_QUOTE) + '"';
    return new BadRowException(reason, column + " is " + seen + ", not " + expected);
  }

  public RejectReason reason() {
    return reason;
  }

  public String detail() {
    return detail;
  }
}
