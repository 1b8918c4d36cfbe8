package dev.footfall.testing.internal.traffic;

import dev.footfall.testing.Row;
import dev.footfall.testing.internal.Hashes;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;

/**
 * The visits that begin on one day, in order. They depend on no other day: returning visitors are
 * drawn from pools that the seed fixes, and a visit's number comes from its time.
 */
final class DaySchedule {
  private static final int SLOTS = 8;
  private static final int LONGEST_VISIT = 2_500;
  private static final long LONGEST_VISIT_MILLIS = 12 * 3_600_000L;
  private static final int LAST_VISIT_ROWS = 4;

  private final TrafficPlan plan;
  private final int day;
  private final long quota;
  private final long dayStart;
  private final long dayEnd;
  private final long feedEnd;
  private final Dice dice;
  private final Pool loyal;
  private final Pool occasional;
  private final Queue<AmendedOrders.Line> amendedOrders;
  private long made;
  private int visits;

  DaySchedule(TrafficPlan plan, int day) {
    this.plan = plan;
    this.day = day;
    quota = plan.quota(day);
    dayStart = plan.startMillis(day);
    dayEnd = plan.startMillis(day + 1);
    feedEnd = plan.startMillis(plan.days());
    dice = new Dice(Hashes.mix(plan.seed(), day));
    amendedOrders = new ArrayDeque<>(AmendedOrders.on(plan, day));
    long hitsPerDay = plan.hits() / plan.days();
    loyal = new Pool(Hashes.mix(plan.seed(), -1), 2 + hitsPerDay / 40);
    occasional = new Pool(Hashes.mix(plan.seed(), -2), 5 + hitsPerDay / 3);
  }

  boolean hasNext() {
    return made < quota;
  }

  /** No row that is still to be made is earlier than this. */
  long nextStartMillis() {
    double share = (double) made / quota;
    if (!plan.oneVisitor()) {
      // Bending the clock crowds visits into the middle of the day.
      share += 0.1 * StrictMath.sin(2 * Math.PI * share);
    }
    return dayStart + (long) (share * (dayEnd - dayStart));
  }

  /** The rows of the next visit: at least one. */
  List<TimedRow> next() {
    Visit visit = plan.oneVisitor() ? marathon() : ordinaryVisit();
    visits++;
    List<TimedRow> all =
        plan.source() == Row.Source.ADOBE
            ? new AdobeVisit(visit, plan, dice).rows()
            : new TableVisit(visit, plan, dice).rows();
    long end = Math.min(feedEnd, visit.startMillis() + LONGEST_VISIT_MILLIS);
    List<TimedRow> rows =
        all.stream().filter(row -> row.millis() < end).limit(quota - made).toList();
    made += rows.size();
    return rows;
  }

  private Visit marathon() {
    int steps = (int) Math.min(LONGEST_VISIT, 1 + quota / SLOTS);
    long pace = Math.max(1, Math.min(60_000, (dayEnd - dayStart) / quota));
    int mostVisitsPerDay = (int) (plan.quota(0) / LONGEST_VISIT) + 100;
    int number = day * mostVisitsPerDay + visits + 1;
    return new Visit(
        Hashes.mix(plan.seed(), -3), true, number, nextStartMillis(), steps, pace, null);
  }

  private Visit ordinaryVisit() {
    long start = nextStartMillis();
    if (!amendedOrders.isEmpty() && amendedOrders.element().share() * quota <= made) {
      AmendedOrders.Line line = amendedOrders.remove();
      return new Visit(
          line.visitor(), false, 1 + line.step(), start, line.step() == 0 ? 3 : 1, 0, line);
    }
    int steps = skewedLength();
    if (quota - made < steps + LAST_VISIT_ROWS) {
      // Even a tiny day ends with a visit that runs over midnight.
      steps = (int) (quota - made);
      start = Math.max(start, dayEnd - 5_000);
    }
    int slot = day * SLOTS + (int) ((start - dayStart) * SLOTS / (dayEnd - dayStart));
    double draw = dice.fraction();
    Pool pool = draw < 0.3 ? loyal : occasional;
    if (draw < 0.65 && pool.hasVisitorFor(slot)) {
      return new Visit(pool.take(), draw < 0.3, slot + 1, start, steps, 0, null);
    }
    return new Visit(dice.bits(), false, 1, start, steps, 0, null);
  }

  private int skewedLength() {
    if (dice.chance(0.35)) {
      return 1;
    }
    double mean = dice.chance(0.04) ? 35 : 4;
    return 2 + (int) Math.min(400, -mean * StrictMath.log(1 - dice.fraction()));
  }

  /** Returning visitors, each of whom comes at most once in a slot of three hours. */
  private static final class Pool {
    // A prime above any pool's size, so that stepping by it meets every member once.
    private static final long STRIDE = 2_147_483_647L;

    private final long key;
    private final long size;
    private int slot = -1;
    private long taken;

    Pool(long key, long size) {
      this.key = key;
      this.size = size;
    }

    boolean hasVisitorFor(int wanted) {
      if (wanted != slot) {
        slot = wanted;
        taken = 0;
      }
      return taken < size;
    }

    long take() {
      long first = Math.floorMod(Hashes.mix(key, -1L - slot), size);
      return Hashes.mix(key, (first + STRIDE * taken++) % size);
    }
  }
}
