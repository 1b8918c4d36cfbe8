package dev.footfall.snowplow;

import com.google.common.base.Preconditions;
import com.google.common.base.Strings;
import dev.footfall.enriched.internal.EnrichedColumns;
import dev.footfall.enriched.internal.EventColumn;
import dev.footfall.snowplow.internal.event.EventCells;
import org.jspecify.annotations.Nullable;

/**
 * An enriched event.
 *
 * @param line its 131 tab-separated columns, with no line ending
 */
public record EnrichedEvent(String line) {
  /** Refuses a line of another width. {@link LoadEnrichedEvents} checks lines from elsewhere. */
  public EnrichedEvent {
    int width = EventCells.width(line);
    Preconditions.checkArgument(
        width == EnrichedColumns.ALL.size(), "An enriched event has 131 columns, not %s", width);
  }

  /** The text of a column such as {@code page_url}; null for an empty cell. */
  public @Nullable String get(String column) {
    EventColumn known = EnrichedColumns.named(column);
    if (known == null) {
      throw new IllegalArgumentException("An enriched event has no column " + column);
    }
    return Strings.emptyToNull(EventCells.of(line).get(known));
  }
}
