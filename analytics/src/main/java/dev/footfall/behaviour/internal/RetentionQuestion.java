package dev.footfall.behaviour.internal;

import static com.google.common.base.Preconditions.checkArgument;

import dev.footfall.condition.internal.Condition;
import dev.footfall.extract.internal.Tally;
import dev.footfall.retention.CalendarPeriod;
import dev.footfall.retention.Cohorts;
import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Who comes back. Cohorts and returns lie within the audience's days, but "first seen" looks at all
 * the days before them too.
 *
 * @param dataEnd the local epoch day of the newest event
 */
public record RetentionQuestion(
    Selection selection, CalendarPeriod period, Cohorts cohorts, int dataEnd)
    implements Question<RetentionQuestion.Cell> {
  private static final String ON_THE_SITE = "kind!=impression & kind!=click & kind!=refund";

  /**
   * One cell of the answer.
   *
   * @param label the value of the audience's column when the members joined
   * @param cohort the first day of its own period
   * @param period how many periods after that
   * @param size how many members it has
   * @param retained how many were active in the period
   * @param isOpen whether the data or the audience's days end before the period does
   */
  public record Cell(
      @Nullable String label,
      LocalDate cohort,
      int period,
      long size,
      long retained,
      boolean isOpen)
      implements Row {
    @Override
    public List<@Nullable Object> cells() {
      return List.of(cohort.toString(), period, size, retained, isOpen);
    }
  }

  /** Checks the activity against the table. With none, it is any event but an ad's or a refund. */
  public static RetentionQuestion of(
      EventsTable table,
      Audience audience,
      @Nullable Condition activity,
      CalendarPeriod period,
      Cohorts cohorts)
      throws IOException {
    checkArgument(audience.per() != Unit.SESSION, "a session does not come back");
    Condition condition =
        table.checked(activity != null ? activity : Condition.parse("the default", ON_THE_SITE));
    Audience checked = table.checked(audience);
    int end = table.endOf(audience).map(EventsTable.End::day).orElse(0);
    return new RetentionQuestion(
        new Selection(
            checked,
            table.people(),
            List.of(condition),
            (cohorts == Cohorts.FIRST ? LocalDate.MIN : audience.from()).toEpochDay(),
            Math.min(end, audience.to().toEpochDay()),
            /* ignoresRepeats= */ true,
            Long.MAX_VALUE),
        period,
        cohorts,
        end);
  }

  @Override
  public List<String> columns() {
    return List.of("cohort", "period", "size", "retained", "is_open");
  }

  @Override
  public Optional<String> noteOn(List<Cell> rows) {
    return rows.isEmpty()
        ? Optional.of(
            "Nobody is in any cohort. Check the condition's values in events, and the days.")
        : Optional.empty();
  }

  @Override
  public Tally<Cell> newTally() {
    return new RetentionTally(this);
  }
}
