package dev.footfall.behaviour.internal;

import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** The values by which an answer is broken down. */
final class Labels {
  /** No value comes last. */
  static final Comparator<@Nullable String> ORDER = Comparator.nullsLast(Comparator.naturalOrder());

  private static final int MOST = 10_000;

  private Labels() {}

  /** Refuses a column that has too many. */
  static void checkCount(int count, Audience audience) {
    if (count > MOST) {
      throw new AnswerTooLargeException(
          audience.by() + " has over 10,000 values. Break the answer down by a column with fewer.");
    }
  }
}
