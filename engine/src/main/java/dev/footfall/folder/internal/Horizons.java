package dev.footfall.folder.internal;

import dev.footfall.event.Event;
import dev.footfall.event.internal.Micros;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * How far each account's results are final.
 *
 * @param floor the least that any account's is, even one that is not yet known
 * @param byAccount the time before which they are, in microseconds
 * @param uncounted by epoch hour, the rows of runs that had too few to move a horizon. They count
 *     with the next run's, or a quiet account would never settle.
 */
public record Horizons(
    long floor, Map<String, Long> byAccount, Map<String, Map<Long, Long>> uncounted)
    implements Serializable {
  public static final long NONE = Long.MIN_VALUE;

  /** The day ends last at UTC-12. */
  private static final long LATEST_MIDNIGHT = 12 * Micros.HOUR;

  private static final int LEAST_WITNESSES = 10;
  private static final int ROWS_FOR_A_WITNESS = 1000;

  /** The same time for every account. */
  public static Horizons at(long time) {
    return new Horizons(time, Map.of(), Map.of());
  }

  /** With no account's before a time. */
  public Horizons atLeast(long time) {
    return new Horizons(Math.max(floor, time), byAccount, uncounted);
  }

  /** The account's horizon, or {@link #NONE}. */
  public long of(String account) {
    return Math.max(floor, byAccount.getOrDefault(account, NONE));
  }

  /** Whether an event comes too late for its account's results, or for those of its day. */
  public boolean isLate(Event event) {
    long horizon = of(event.account());
    return event.timeMicros() < horizon || isOverBy(Micros.day(event.localMicros()), horizon);
  }

  /** With an account's no later than a time. */
  public Horizons atMost(String account, long time) {
    Map<String, Long> lowered = new HashMap<>(byAccount);
    lowered.put(account, Math.min(time, of(account)));
    return new Horizons(Math.min(floor, time), lowered, uncounted);
  }

  /** Whether a local day is over, in every zone, at the account's horizon. */
  public boolean isOver(String account, int day) {
    return isOverBy(day, of(account));
  }

  /** Whether a local day is over, in every zone, by a time. */
  public static boolean isOverBy(int day, long time) {
    return (day + 1) * Micros.DAY + LATEST_MIDNIGHT <= time;
  }

  /** The last local day that is over, in every zone, by the time of an event. */
  public static int lastDayOverBy(long time) {
    return Micros.day(time - LATEST_MIDNIGHT) - 1;
  }

  /** The last local day that is over for any account; the least number if there is none. */
  public int lastDayOver() {
    long newest = byAccount.values().stream().reduce(floor, Math::max);
    return newest <= Micros.EARLIEST ? Integer.MIN_VALUE : lastDayOverBy(newest);
  }

  /**
   * The horizons after a run. An account's moves to the start of the hour of its Nth newest row,
   * less the lateness, so that fewer than N wrong clocks cannot move it.
   *
   * @param rowsByHour for each account, the run's rows in each epoch hour
   * @param now the time at which the run began
   */
  public Horizons advance(
      Map<String, ? extends Map<Long, Long>> rowsByHour, long lateness, long now) {
    Map<String, Long> moved = new HashMap<>(byAccount);
    Map<String, Map<Long, Long>> left = new HashMap<>(uncounted);
    rowsByHour.forEach(
        (account, hours) -> {
          // Rows from the future are wrong however many they are.
          NavigableMap<Long, Long> past =
              new TreeMap<>(new TreeMap<>(hours).headMap(Micros.hour(now + Micros.DAY), true));
          uncounted
              .getOrDefault(account, Map.of())
              .forEach((hour, count) -> past.merge(hour, count, Long::sum));
          long rows = past.values().stream().mapToLong(Long::longValue).sum();
          long wanted = Math.max(LEAST_WITNESSES, rows / ROWS_FOR_A_WITNESS);
          left.put(account, rows < wanted ? past : Map.of());
          for (Map.Entry<Long, Long> hour : past.descendingMap().entrySet()) {
            wanted -= hour.getValue();
            if (wanted <= 0) {
              moved.merge(
                  account, Math.min(hour.getKey() * Micros.HOUR, now) - lateness, Math::max);
              break;
            }
          }
        });
    return new Horizons(floor, moved, left);
  }
}
