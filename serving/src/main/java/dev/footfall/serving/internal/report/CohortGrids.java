package dev.footfall.serving.internal.report;

import dev.footfall.retention.CalendarPeriod;
import dev.footfall.retention.Cohorts;
import dev.footfall.retention.internal.Memberships;
import dev.footfall.trail.internal.Moment;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * An account's people by the day, week and month in which they were first seen. A cohort is under
 * its first day, with a column for its size and one for each later period.
 */
final class CohortGrids {
  private static final int LATER_PERIODS = 12;
  private static final List<String> COLUMNS =
      IntStream.rangeClosed(0, LATER_PERIODS).mapToObj(Integer::toString).toList();

  final Map<CalendarPeriod, DayTable> grids = new EnumMap<>(CalendarPeriod.class);
  private final List<Memberships> memberships = new ArrayList<>();

  CohortGrids() {
    for (CalendarPeriod period : CalendarPeriod.values()) {
      DayTable grid = new DayTable(COLUMNS);
      grids.put(period, grid);
      memberships.add(
          new Memberships(
              period,
              Cohorts.FIRST,
              (label, cohort, later) -> {
                if (later <= LATER_PERIODS) {
                  grid.add((int) period.firstDayOf(cohort).toEpochDay(), "", COLUMNS.get(later), 1);
                }
              }));
    }
  }

  /** Takes the moments at which one person was on the site. */
  void add(List<Moment> visits) {
    for (Memberships each : memberships) {
      visits.forEach(each::add);
      each.clear();
    }
  }
}
