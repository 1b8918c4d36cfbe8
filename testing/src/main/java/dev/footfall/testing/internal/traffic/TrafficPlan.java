package dev.footfall.testing.internal.traffic;

import dev.footfall.testing.Row;
import java.time.LocalDate;
import java.time.ZoneId;

/** Everything that decides which rows are generated. */
public record TrafficPlan(
    Row.Source source,
    ZoneId zone,
    long seed,
    long hits,
    int days,
    LocalDate firstDay,
    boolean oneVisitor,
    boolean marketingChannels,
    boolean people) {

  /** How many rows belong to the visits that begin on the day. */
  long quota(int day) {
    return hits / days + (day < hits % days ? 1 : 0);
  }

  long startMillis(int day) {
    return firstDay.plusDays(day).atStartOfDay(zone).toInstant().toEpochMilli();
  }
}
