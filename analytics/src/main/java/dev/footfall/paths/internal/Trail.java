package dev.footfall.paths.internal;

import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A visitor's or person's touches, in time order. Those that no conversion reaches back to form
 * journeys that did not convert, each of which ends at a conversion or at a silence longer than the
 * lookback.
 */
final class Trail {
  /** As in the attribution of {@code analyze}. */
  static final int MOST_TOUCHES = 10_000;

  /** It is credited once the trail has had more conversions than {@code creditedAfter}. */
  private record Touch(long time, LocalDate day, String name, long creditedAfter) {}

  private final long lookback;
  private final BiConsumer<LocalDate, List<String>> unconverted;
  private final Deque<Touch> live = new ArrayDeque<>();
  private final Deque<Touch> lapsed = new ArrayDeque<>();

  private long conversions;

  /** The names that conversions' paths share, of which those from {@link #firstLive} are live. */
  private @Nullable List<String> names;

  private int firstLive;

  Trail(long lookback, BiConsumer<LocalDate, List<String>> unconverted) {
    this.lookback = lookback;
    this.unconverted = unconverted;
  }

  /** Takes a touch. One that a login brings may be older than others, and credited elsewhere. */
  void touch(long time, LocalDate day, String name, boolean isCredited) {
    Deque<Touch> later = new ArrayDeque<>(0);
    while (!live.isEmpty() && live.getLast().time() > time) {
      later.addFirst(live.removeLast());
    }
    live.addLast(new Touch(time, day, name, isCredited ? -1 : conversions));
    live.addAll(later);
    if (names != null && later.isEmpty() && firstLive < MOST_TOUCHES) {
      names.add(name);
    } else {
      names = null;
    }
    if (live.size() > MOST_TOUCHES) {
      dropOldest();
    }
  }

  /** The path of a conversion. It uses no touch up. */
  List<String> convert(long time) {
    while (!live.isEmpty() && time - live.getFirst().time() > lookback) {
      dropOldest();
    }
    endLapsed();
    conversions++;
    if (names == null) {
      names = live.stream().map(Touch::name).collect(Collectors.toCollection(ArrayList::new));
      firstLive = 0;
    }
    return new Stretch(names, firstLive);
  }

  /** There is nothing more. */
  void end() {
    while (!live.isEmpty()) {
      dropOldest();
    }
    endLapsed();
  }

  private void dropOldest() {
    Touch touch = live.removeFirst();
    firstLive++;
    if (conversions > touch.creditedAfter()) {
      return;
    }
    if (!lapsed.isEmpty() && touch.time() - lapsed.getLast().time() > lookback) {
      endLapsed();
    } else if (lapsed.size() == MOST_TOUCHES) {
      lapsed.removeFirst();
    }
    lapsed.addLast(touch);
  }

  private void endLapsed() {
    if (!lapsed.isEmpty()) {
      unconverted.accept(lapsed.getLast().day(), lapsed.stream().map(Touch::name).toList());
      lapsed.clear();
    }
  }
}
