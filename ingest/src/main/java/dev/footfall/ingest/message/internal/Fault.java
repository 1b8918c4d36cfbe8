package dev.footfall.ingest.message.internal;

import java.util.Locale;
import org.apache.commons.lang3.StringUtils;

/** Why a message is a dead letter. */
public enum Fault {
  MALFORMED,
  TOO_LARGE,
  TOO_DEEP,
  AMBIGUOUS_ROUTE,
  UNKNOWN_TENANT,
  UNKNOWN_DATASET,
  UNKNOWN_SCHEMA,
  BAD_SCHEMA,
  WRONG_TYPE,
  OUT_OF_RANGE,
  MISSING_FIELD;

  private static final int LONGEST_QUOTE = 120;

  /** The name in the dead letters and the manifest. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  BadMessageException because(String detail) {
    return new BadMessageException(this, detail);
  }

  /** Some of a message's own text, for a detail. */
  static String quote(String text) {
    return '"' + StringUtils.abbreviate(text, LONGEST_QUOTE) + '"';
  }
}
