package dev.footfall.funnel;

import java.time.Instant;
import java.time.LocalDate;
import java.util.List;

/**
 * One try at a funnel, which begins with an event of its first step.
 *
 * @param account the report suite, app or advertiser
 * @param personId whose it is: a user's id, or else a visitor's
 * @param date the local day on which it began
 * @param stepTimes when it reached each step, as far as it came
 */
public record Attempt(String account, String personId, LocalDate date, List<Instant> stepTimes) {
  /** How many steps it reached, from 1. */
  public int steps() {
    return stepTimes.size();
  }
}
