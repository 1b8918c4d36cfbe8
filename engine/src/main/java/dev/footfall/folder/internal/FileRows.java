package dev.footfall.folder.internal;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a file's rows were, for the day on which another file takes its place.
 *
 * @param span null if it had no row in time
 * @param events how many became events, late or not
 * @param rejected by reason, but for the late ones
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record FileRows(
    @Nullable Span span,
    long events,
    long sampledOut,
    @JsonSetter(nulls = Nulls.AS_EMPTY) Map<String, Long> excluded,
    @JsonSetter(nulls = Nulls.AS_EMPTY) Map<String, Long> rejected,
    @JsonSetter(nulls = Nulls.AS_EMPTY) Map<String, Long> placeholders) {

  /**
   * When they fell.
   *
   * @param first the time of the earliest, in microseconds
   * @param last that of the latest
   * @param fromHour the epoch hour in which they begin, stragglers aside
   * @param toHour that in which they end, wrong clocks aside
   */
  public record Span(long first, long last, long fromHour, long toHour) {
    /** Whether it could be a correction of another, and not an export of some other time. */
    public boolean mayCorrect(Span old) {
      boolean isApart = first > old.last || last < old.first;
      boolean hasMovedOn = fromHour > old.fromHour && toHour > old.toHour;
      return !isApart && !hasMovedOn && toHour >= old.fromHour;
    }
  }
}
