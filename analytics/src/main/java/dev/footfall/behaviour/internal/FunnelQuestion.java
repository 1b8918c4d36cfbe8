package dev.footfall.behaviour.internal;

import dev.footfall.condition.internal.Condition;
import dev.footfall.event.internal.Micros;
import dev.footfall.extract.internal.Tally;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How far people get through some steps. An attempt begins within the audience's days, and may end
 * after them.
 *
 * @param window in microseconds
 * @param dataEnd the time of the newest event
 */
public record FunnelQuestion(Selection selection, long window, long dataEnd)
    implements Question<FunnelQuestion.Step> {
  /** A shop's steps, by the names that GA4, Segment, Snowplow and XDM give them. */
  public static final String SHOP_STEPS =
      "kind=product_view"
          + " > event_name=add_to_cart | event_name=Product Added | event_name=commerce.productListAdds"
          + " > event_name=begin_checkout | event_name=Checkout Started | event_name=checkout_step"
          + " | event_name=commerce.checkouts"
          + " > kind=conversion";

  /**
   * One step of the answer.
   *
   * @param label the value of the audience's column at the first step
   * @param step from 1
   * @param name its condition, as it was written
   * @param count how many reached it
   * @param rate their share of those who reached the first; null if none did
   * @param medianSeconds since the step before; null for the first, or if none reached it
   * @param open how many have not reached it but still can, as the data ends within their window
   */
  public record Step(
      @Nullable String label,
      int step,
      String name,
      long count,
      @Nullable BigDecimal rate,
      @Nullable BigDecimal medianSeconds,
      long open)
      implements Row {
    @Override
    public List<@Nullable Object> cells() {
      return Arrays.asList(step, name, count, rate, medianSeconds, open);
    }
  }

  /** Checks the steps against the table. */
  public static FunnelQuestion of(
      EventsTable table, Audience audience, List<Condition> steps, Duration window)
      throws IOException {
    List<Condition> conditions = steps.stream().map(table::checked).toList();
    Audience checked = table.checked(audience);
    long end = table.endOf(audience).map(EventsTable.End::time).orElse(0L);
    return new FunnelQuestion(
        new Selection(
            checked,
            table.people(),
            conditions,
            audience.from().toEpochDay(),
            // A window can end in the day after its length, and a day can be an hour short.
            audience.to().toEpochDay() + window.plusHours(1).toDays() + 1,
            /* ignoresRepeats= */ false,
            // A session's last events say whether it may go on.
            audience.per() == Unit.SESSION ? end - table.people().gap() : Long.MAX_VALUE),
        Micros.of(window, "window"),
        end);
  }

  public int steps() {
    return selection.conditions().size();
  }

  /** Whether the data ends within the window of an attempt that began at a time. */
  public boolean isOpen(long start) {
    return start + window > dataEnd;
  }

  @Override
  public List<String> columns() {
    return List.of("step", "name", "count", "rate", "median_seconds", "open");
  }

  @Override
  public Optional<String> noteOn(List<Step> rows) {
    if (rows.stream().allMatch(row -> row.count() == 0)) {
      return Optional.of("Nobody reached step 1. Check its values in events, and the days.");
    }
    long open = rows.stream().filter(row -> row.step() == steps()).mapToLong(Step::open).sum();
    return open == 0
        ? Optional.empty()
        : Optional.of(
            "The data ends within the window of "
                + open
                + " who have not finished. They are in the column open, and the rates may still rise.");
  }

  @Override
  public Tally<Step> newTally() {
    return new FunnelTally(this);
  }
}
