package dev.footfall.event.internal;

/** The defaults that the library and the commands share. */
public final class Defaults {
  public static final int SESSION_GAP_MINUTES = 30;
  public static final int LOOKBACK_DAYS = 30;
  public static final int REFUND_WINDOW_DAYS = 90;

  /** In microseconds, as are the two below. */
  public static final long SESSION_GAP = SESSION_GAP_MINUTES * 60 * Micros.SECOND;

  public static final long LOOKBACK = LOOKBACK_DAYS * Micros.DAY;
  public static final long REFUND_WINDOW = REFUND_WINDOW_DAYS * Micros.DAY;

  /** How many devices a user links within a lookback. One on more is a tester or a placeholder. */
  public static final int MOST_DEVICES = 100;

  private Defaults() {}
}
