package dev.footfall.source.internal;

import dev.footfall.source.UnusableInputException;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Ends the parsing of one row, which then goes to the rejects. It has no stack trace. */
public final class BadRowException extends RuntimeException {
  private static final long serialVersionUID = 1;
  private static final int LONGEST_QUOTE = 60;

  private final RejectReason reason;
  private final String detail;
  private final boolean needsFlag;

  public BadRowException(RejectReason reason, String detail) {
    this(reason, detail, /* needsFlag= */ false);
  }

  private BadRowException(RejectReason reason, String detail, boolean needsFlag) {
    super(detail, null, false, false);
    this.needsFlag = needsFlag;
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

  /** For a row that is sound, but has several readings. The detail names the flag that chooses. */
  public static BadRowException needingFlag(RejectReason reason, String detail) {
    return new BadRowException(reason, detail, /* needsFlag= */ true);
  }

  /**
   * Rejects the row. If a flag would settle it, its file is refused instead.
   *
   * @param file null for a stream's record, as a stream must go on
   */
  public void report(RawRow row, @Nullable String file, RowSink sink) {
    if (needsFlag && file != null) {
      throw refusal(file, row.line());
    }
    sink.reject(row, reason, detail);
  }

  /** This fault as that of a whole file. */
  public UnusableInputException refusal(String file, long line) {
    return new UnusableInputException("On line %d of %s, %s.".formatted(line, file, detail), this);
  }

  public RejectReason reason() {
    return reason;
  }

  public String detail() {
    return detail;
  }
}
