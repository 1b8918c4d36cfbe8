package dev.footfall.filerun.internal;

import com.google.common.collect.Multimaps;
import dev.footfall.event.Event;
import dev.footfall.event.internal.Micros;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** When one file's rows of one account fall, and in which currencies. */
final class AccountTally {
  /** A row this far before the rest of its file has a wrong clock; no rebuild goes back for it. */
  static final long WRONG_CLOCK_HOURS = 366 * 24;

  private static final int MOST_CURRENCIES = 5;

  final Long2LongOpenHashMap hours = new Long2LongOpenHashMap();
  final IntOpenHashSet days = new IntOpenHashSet();
  final Set<String> currencies = new TreeSet<>();
  private final NavigableMap<Long, Long> lateHours = new TreeMap<>();
  private final NavigableMap<Long, Long> earliestLate = new TreeMap<>();

  long first = Long.MAX_VALUE;
  long last = Long.MIN_VALUE;

  void addTimely(Event event) {
    first = Math.min(first, event.timeMicros());
    last = Math.max(last, event.timeMicros());
    hours.addTo(Micros.hour(event.timeMicros()), 1);
    days.add(Micros.day(event.localMicros()));
  }

  void addCurrency(Event event) {
    boolean hasAmount = event.revenue() != null || event.cost() != null;
    if (hasAmount && event.currency() != null && currencies.size() < MOST_CURRENCIES) {
      currencies.add(event.currency().toUpperCase(Locale.ROOT));
    }
  }

  void addLate(Event event) {
    long hour = Micros.hour(event.timeMicros());
    lateHours.merge(hour, 1L, Long::sum);
    earliestLate.merge(hour, event.timeMicros(), Math::min);
  }

  /**
   * For each day with late rows whose clocks are believable, the earliest time in its first and its
   * last hour.
   */
  List<Long> lateTimes() {
    NavigableMap<Long, Long> all = new TreeMap<>(lateHours);
    hours
        .long2LongEntrySet()
        .forEach(hour -> all.merge(hour.getLongKey(), hour.getLongValue(), Long::sum));
    long toMedian = all.values().stream().mapToLong(Long::longValue).sum() / 2;
    for (Map.Entry<Long, Long> hour : all.entrySet()) {
      toMedian -= hour.getValue();
      if (toMedian < 0) {
        return endsOfEachDay(earliestLate.tailMap(hour.getKey() - WRONG_CLOCK_HOURS).values());
      }
    }
    return List.of();
  }

  /** Each day's first and last of some times, in order. */
  static List<Long> endsOfEachDay(Iterable<Long> times) {
    Set<Long> ends = new TreeSet<>();
    for (Collection<Long> day : Multimaps.index(times, Micros::day).asMap().values()) {
      ends.add(Collections.min(day));
      ends.add(Collections.max(day));
    }
    return List.copyOf(ends);
  }
}
