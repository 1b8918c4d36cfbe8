package dev.footfall.enriched.internal;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import org.jspecify.annotations.Nullable;

/** Lists and finds the columns of Snowplow's enriched event. */
public final class EnrichedColumns {
  /** In the order of a line. */
  public static final ImmutableList<EventColumn> ALL = ImmutableList.copyOf(EventColumn.values());

  /** Those that hold entities. */
  public static final ImmutableList<EventColumn> JSON =
      ALL.stream()
          .filter(column -> column.type() == CellType.JSON)
          .collect(ImmutableList.toImmutableList());

  private static final ImmutableMap<String, EventColumn> BY_NAME =
      Maps.uniqueIndex(ALL, EventColumn::label);

  /** In the order of a line. */
  public static final ImmutableList<String> NAMES = BY_NAME.keySet().asList();

  private EnrichedColumns() {}

  public static @Nullable EventColumn named(String name) {
    return BY_NAME.get(name);
  }
}
