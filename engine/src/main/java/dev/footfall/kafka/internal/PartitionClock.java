package dev.footfall.kafka.internal;

import dev.footfall.event.internal.Micros;
import java.util.Arrays;
import java.util.Collection;

/**
 * The event time that a partition has reached: the tenth newest of its last hundred records' times,
 * so that a few wrong clocks never move it. Times are in microseconds.
 */
final class PartitionClock {
  static final int WINDOW = 100;
  static final int WITNESSES = 10;

  /** A time further ahead of the wall clock than this is wrong, however many share it. */
  private static final long TOLERATED_LEAD = Micros.HOUR;

  private final long[] byArrival = new long[WINDOW];
  private final long[] sorted = new long[WINDOW];
  private int size;
  private int oldest;

  /** Takes a record's time, which is {@link Micros#EARLIEST} if it has none. */
  void add(long time, long now) {
    if (time == Micros.EARLIEST || time > now + TOLERATED_LEAD) {
      return;
    }
    if (size == WINDOW) {
      int at = Arrays.binarySearch(sorted, byArrival[oldest]);
      System.arraycopy(sorted, at + 1, sorted, at, --size - at);
    }
    long believed = Math.min(time, now);
    byArrival[oldest] = believed;
    oldest = (oldest + 1) % WINDOW;
    int at = size++;
    for (; at > 0 && sorted[at - 1] > believed; at--) {
      sorted[at] = sorted[at - 1];
    }
    sorted[at] = believed;
  }

  /** The time, or {@link Micros#EARLIEST} while there are too few records to tell. */
  long time() {
    return size < WITNESSES ? Micros.EARLIEST : sorted[size - WITNESSES];
  }

  /** The furthest partition's time. If all have too few records, what most of them have reached. */
  static long furthest(Collection<PartitionClock> clocks) {
    long time = clocks.stream().mapToLong(PartitionClock::time).max().orElse(Micros.EARLIEST);
    long[] all =
        clocks.stream()
            .flatMapToLong(clock -> Arrays.stream(clock.sorted, 0, clock.size))
            .sorted()
            .toArray();
    return time != Micros.EARLIEST || all.length == 0
        ? time
        : all[all.length - Math.min(WITNESSES, all.length / 2 + 1)];
  }
}
