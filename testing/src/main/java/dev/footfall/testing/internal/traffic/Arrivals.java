package dev.footfall.testing.internal.traffic;

import dev.footfall.testing.Row;
import dev.footfall.testing.internal.Hashes;
import java.util.Comparator;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.PriorityQueue;

/** The rows of a range of days in the order in which a collector would receive them. */
public final class Arrivals implements Iterator<Row> {
  private static final long HOUR_MILLIS = 3_600_000;
  private static final int LONGEST_DELAY_MILLIS = 20_000;

  private record Pending(long arrival, long tieBreak, Row row) {}

  private final PriorityQueue<Pending> pending =
      new PriorityQueue<>(
          Comparator.comparingLong(Pending::arrival).thenComparingLong(Pending::tieBreak));
  private final TrafficPlan plan;
  private final int lastDay;
  private final long fromMillis;
  private final long untilMillis;
  private int day;
  private long rowOfDay;
  private DaySchedule schedule;

  /** Both days are included, and counted from 0. */
  public Arrivals(TrafficPlan plan, int firstDay, int lastDay) {
    this.plan = plan;
    this.lastDay = lastDay;
    fromMillis = plan.startMillis(firstDay);
    untilMillis = plan.startMillis(lastDay + 1);
    // Visits of the day before may run over midnight.
    day = Math.max(0, firstDay - 1);
    schedule = new DaySchedule(plan, day);
  }

  @Override
  public boolean hasNext() {
    while (hasMoreVisits()
        && (pending.isEmpty() || pending.element().arrival() >= schedule.nextStartMillis())) {
      schedule.next().forEach(this::send);
    }
    return !pending.isEmpty();
  }

  @Override
  public Row next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    return pending.remove().row();
  }

  private boolean hasMoreVisits() {
    while (!schedule.hasNext() && day < lastDay) {
      schedule = new DaySchedule(plan, ++day);
      rowOfDay = 0;
    }
    return schedule.hasNext();
  }

  private void send(TimedRow timed) {
    long tieBreak = Hashes.mix(day, rowOfDay++);
    long millis = timed.millis();
    if (millis >= fromMillis && millis < untilMillis) {
      long delayed = millis + Math.floorMod(tieBreak, LONGEST_DELAY_MILLIS);
      // A row stays in its hour, so that hourly files can be written one after another.
      long endOfHour = millis - Math.floorMod(millis, HOUR_MILLIS) + HOUR_MILLIS - 1;
      pending.add(new Pending(Math.min(delayed, endOfHour), tieBreak, timed.row()));
    }
  }
}
