package dev.footfall.event;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.Serializable;

/**
 * Where an Adobe hit stands among its visitor's hits. No part is negative.
 *
 * @param visitStart {@code visit_start_time_gmt}, in epoch seconds, or 0 if the feed lacks it
 * @param visitNumber {@code visit_num}
 * @param hitNumber {@code visit_page_num}, or 0 if the feed lacks it
 */
public record VisitPosition(long visitStart, long visitNumber, long hitNumber)
    implements Serializable {

  /** Checks that no part is negative. */
  public VisitPosition {
    checkArgument((visitStart | visitNumber | hitNumber) >= 0, "a visit position is not negative");
  }
}
