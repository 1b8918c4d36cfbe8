package dev.footfall.source.internal;

import dev.footfall.event.Event;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lays out the kept columns and metrics of a source that lacks some, as the tables have them.
 *
 * @param keep for each of the tables' kept columns, its position among the source's, or -1
 * @param metrics the same for metrics
 */
public record Widening(List<Integer> keep, List<Integer> metrics) implements Serializable {
  /** From the columns of a source's settings to those of the tables. */
  public static Widening of(SourceSettings source, List<String> keep, List<String> metrics) {
    return new Widening(
        keep.stream().map(source.keep()::indexOf).toList(),
        metrics.stream().map(source.metrics()::indexOf).toList());
  }

  public Event apply(Event event) {
    if (isSame(keep, event.kept()) && isSame(metrics, event.metrics())) {
      return event;
    }
    return event.toBuilder()
        .kept(spread(event.kept(), keep))
        .metrics(spread(event.metrics(), metrics))
        .build();
  }

  private static boolean isSame(List<Integer> positions, List<?> values) {
    boolean same = positions.size() == values.size();
    for (int at = 0; same && at < positions.size(); at++) {
      same = positions.get(at) == at;
    }
    return same;
  }

  private static <T> List<@Nullable T> spread(List<@Nullable T> values, List<Integer> positions) {
    List<@Nullable T> spread = new ArrayList<>();
    positions.forEach(position -> spread.add(position < 0 ? null : values.get(position)));
    return spread;
  }
}
