package dev.footfall.retention;

import java.time.LocalDate;
import java.time.temporal.ChronoField;

/** A span of the local calendar. Weeks begin on Monday. */
public enum CalendarPeriod {
  DAY,
  WEEK,
  MONTH;

  /** The epoch's first day was a Thursday. */
  private static final int SINCE_MONDAY = 3;

  /** The number of the period that holds an epoch day. The next period has the next number. */
  public int numberOf(int epochDay) {
    return switch (this) {
      case DAY -> epochDay;
      case WEEK -> Math.floorDiv(epochDay + SINCE_MONDAY, 7);
      case MONTH -> (int) LocalDate.ofEpochDay(epochDay).getLong(ChronoField.PROLEPTIC_MONTH);
    };
  }

  /** The first day of the period with a number. */
  public LocalDate firstDayOf(int number) {
    return switch (this) {
      case DAY -> LocalDate.ofEpochDay(number);
      case WEEK -> LocalDate.ofEpochDay(number * 7L - SINCE_MONDAY);
      case MONTH -> LocalDate.of(0, 1, 1).plusMonths(number);
    };
  }
}
