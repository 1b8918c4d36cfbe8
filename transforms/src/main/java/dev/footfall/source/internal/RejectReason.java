package dev.footfall.source.internal;

import java.util.Locale;

/** Why a row was not used. */
public enum RejectReason {
  SHORT_ROW,
  LONG_ROW,
  MALFORMED,
  BAD_NUMBER,
  BAD_TIME,
  BAD_VALUE,
  BAD_TEXT,
  CURRENCY,
  LATE;

  /** The name in the rejects table and the manifest. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
