package dev.footfall.behaviour.internal;

import dev.footfall.condition.internal.Condition;
import dev.footfall.event.internal.Micros;
import dev.footfall.trail.internal.People;
import java.io.Serializable;
import java.time.LocalDate;
import java.util.List;

/**
 * What is read of {@code events} for a question.
 *
 * @param firstDay the first local epoch day on which the conditions are tested
 * @param lastDay the last
 * @param ignoresRepeats whether a row that is like both its neighbours may be left out
 * @param allFrom the time from which rows that meet no condition are wanted too
 */
public record Selection(
    Audience audience,
    People people,
    List<Condition> conditions,
    long firstDay,
    long lastDay,
    boolean ignoresRepeats,
    long allFrom)
    implements Serializable {
  boolean followsPeople() {
    return audience.per() == Unit.PERSON;
  }

  /** Whether a day's own events are read: those tested, and the logins that could claim them. */
  boolean reads(LocalDate day) {
    long margin = followsPeople() ? people.gap() / Micros.DAY + 1 : 0;
    return day.toEpochDay() >= firstDay - margin && day.toEpochDay() <= lastDay + margin;
  }
}
