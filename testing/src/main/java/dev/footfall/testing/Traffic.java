package dev.footfall.testing;

import dev.footfall.testing.internal.traffic.Arrivals;
import dev.footfall.testing.internal.traffic.TrafficPlan;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/**
 * Seeded traffic of an imaginary shop. Immutable: equal settings give equal rows, on every
 * iteration. Rows are made as they are read, so memory does not grow with their number.
 *
 * <p>Rows come hour by hour, with visitors interleaved and up to 20 seconds out of order. The
 * defaults are seed 1, 2,000 rows and three days from 2026-03-01.
 */
public final class Traffic implements Iterable<Row> {
  /** The zone of the generated report suite. */
  public static final ZoneId SUITE_ZONE = ZoneId.of("America/New_York");

  private final TrafficPlan plan;

  private Traffic(TrafficPlan plan) {
    this.plan = plan;
  }

  /**
   * Adobe hits: pages and links, tracking codes, marketing channels, utm tags, click ids,
   * referrers, purchases (some flagged as duplicates, some paid on another site), refunds, excluded
   * and repeated hits, text that needs escapes, and {@code event12}, {@code evar5}, {@code
   * browser}, {@code post_channel} and {@code mcvisid}.
   */
  public static Traffic adobe() {
    return of(Row.Source.ADOBE, SUITE_ZONE);
  }

  /**
   * Table rows, on UTC days: every kind of event under several trackers' names, tags in mixed case,
   * click ids, referrers, robots, returns from payment sites, orders of several lines, reloaded
   * receipts, later lines and refunds, ids that are missing or placeholders, copies, some source
   * sessions, and a further column {@code device}.
   */
  public static Traffic table() {
    return of(Row.Source.TABLE, ZoneOffset.UTC);
  }

  private static Traffic of(Row.Source source, ZoneId zone) {
    return new Traffic(
        new TrafficPlan(source, zone, 1, 2_000, 3, LocalDate.of(2026, 3, 1), false, true, false));
  }

  /** Other traffic of the same shape. */
  public Traffic withSeed(long seed) {
    return with(seed, plan.hits(), plan.days(), plan.firstDay(), plan.oneVisitor());
  }

  /** Exactly this many rows over all the days, excluded and repeated ones included. */
  public Traffic withHits(long hits) {
    if (hits < 0) {
      throw new IllegalArgumentException("hits must be 0 or more, not " + hits);
    }
    return with(plan.seed(), hits, plan.days(), plan.firstDay(), plan.oneVisitor());
  }

  /** Spreads the rows evenly over this many days. */
  public Traffic withDays(int days) {
    if (days < 1) {
      throw new IllegalArgumentException("days must be 1 or more, not " + days);
    }
    return with(plan.seed(), plan.hits(), days, plan.firstDay(), plan.oneVisitor());
  }

  /** Starts on this day. */
  public Traffic withFirstDay(LocalDate firstDay) {
    return with(plan.seed(), plan.hits(), plan.days(), firstDay, plan.oneVisitor());
  }

  /** Gives every row to one visitor, in back-to-back visits of up to 2,500 hits. */
  public Traffic withOneVisitor() {
    return with(plan.seed(), plan.hits(), plan.days(), plan.firstDay(), true);
  }

  /** Adobe hits of a suite that has no marketing channels: {@code va_closer_id} is always 0. */
  public Traffic withoutMarketingChannels() {
    return with(false, plan.people());
  }

  /**
   * Table rows in which customers sign in on several devices and share some, a server and second
   * devices send copies of orders, and a back office sends most refunds.
   */
  public Traffic withPeople() {
    return with(plan.marketingChannels(), true);
  }

  private Traffic with(boolean marketingChannels, boolean people) {
    return new Traffic(
        new TrafficPlan(
            plan.source(),
            plan.zone(),
            plan.seed(),
            plan.hits(),
            plan.days(),
            plan.firstDay(),
            plan.oneVisitor(),
            marketingChannels,
            people));
  }

  private Traffic with(long seed, long hits, int days, LocalDate firstDay, boolean oneVisitor) {
    return new Traffic(
        new TrafficPlan(
            plan.source(),
            plan.zone(),
            seed,
            hits,
            days,
            firstDay,
            oneVisitor,
            plan.marketingChannels(),
            plan.people()));
  }

  /** The rows that fall on one day, counted from 0, at a cost that does not depend on the day. */
  public Iterable<Row> day(int index) {
    if (index < 0 || index >= plan.days()) {
      throw new IllegalArgumentException(
          "day must be from 0 to " + (plan.days() - 1) + ", not " + index);
    }
    return () -> new Arrivals(plan, index, index);
  }

  /** All the rows, in memory. */
  public List<Row> rows() {
    List<Row> rows = new ArrayList<>();
    forEach(rows::add);
    return rows;
  }

  @Override
  public Iterator<Row> iterator() {
    return new Arrivals(plan, 0, plan.days() - 1);
  }

  @Override
  public String toString() {
    return plan.toString();
  }
}
