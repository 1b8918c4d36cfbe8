package dev.footfall.ingest.message.internal;

import org.apache.commons.lang3.StringUtils;

/** Ends the reading of one message, which then becomes a dead letter. It has no stack trace. */
public final class BadMessageException extends RuntimeException {
  private static final long serialVersionUID = 1;
  private static final int LONGEST_DETAIL = 1_000;

  private final Fault fault;

  BadMessageException(Fault fault, String detail) {
    super(StringUtils.abbreviate(detail, LONGEST_DETAIL), null, false, false);
    this.fault = fault;
  }

  public Fault fault() {
    return fault;
  }
}
