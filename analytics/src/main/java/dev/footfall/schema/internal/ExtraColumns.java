package dev.footfall.schema.internal;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import dev.footfall.source.internal.SourceSettings;
import dev.footfall.table.TableBuilder;
import dev.footfall.totals.internal.TotalTables;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The columns that {@code --keep} and {@code --metrics} add. Each has one name in every table, and
 * never that of a fixed column.
 *
 * @param kept the names of the extra source columns
 * @param metrics the names of the extra metrics
 * @param yielded the fixed columns whose names an extra one has taken
 */
public record ExtraColumns(List<String> kept, List<String> metrics, Set<String> yielded)
    implements Serializable {
  public static final ExtraColumns NONE = new ExtraColumns(List.of(), List.of(), Set.of());

  /** The key, among a folder's flags, of the version that began it, if that is an earlier one. */
  public static final String BEGUN_IN = "begunInVersion";

  private static final ImmutableSet<String> ADDED_IN_VERSION_2 =
      ImmutableSet.of(
          "event_name", "source", "channel_group", "is_engaged", "is_amendment", "person_id");

  /** Users keep their own columns of these names, which then stay as the source writes them. */
  private static final ImmutableSet<String> OFTEN_KEPT = ImmutableSet.of("device", "country");

  /** Those of a folder with some flags. */
  public static ExtraColumns of(Map<String, String> flags) {
    SourceSettings source = SourceSettings.of(flags);
    if (source.keep().isEmpty() && source.metrics().isEmpty()) {
      return NONE;
    }
    Set<String> taken = new HashSet<>(Set.of("date"));
    Stream.of(
            RowTables.events(NONE),
            RowTables.sessions(NONE),
            RowTables.conversions(NONE),
            TotalTables.daily(List.of()))
        .forEach(table -> taken.addAll(table.columnNames()));
    Set<String> free =
        Sets.union(OFTEN_KEPT, flags.containsKey(BEGUN_IN) ? ADDED_IN_VERSION_2 : Set.of());
    taken.removeAll(free);
    return new ExtraColumns(
        source.keep().stream().map(name -> unique(name, taken)).toList(),
        source.metrics().stream().map(name -> unique(name, taken)).toList(),
        Set.copyOf(Sets.intersection(free, taken)));
  }

  /** The name of a fixed column that version 1 lacked. */
  public String added(String column) {
    return yielded.contains(column) ? "footfall_" + column : column;
  }

  <R> TableBuilder<R> addKept(TableBuilder<R> table, Function<R, List<@Nullable String>> values) {
    for (int i = 0; i < kept.size(); i++) {
      int index = i;
      table.text(kept.get(i), row -> values.apply(row).get(index));
    }
    return table;
  }

  <R> TableBuilder<R> addMetrics(
      TableBuilder<R> table, Function<R, List<? extends @Nullable BigDecimal>> values) {
    for (int i = 0; i < metrics.size(); i++) {
      int index = i;
      table.decimal(metrics.get(i), row -> values.apply(row).get(index));
    }
    return table;
  }

  private static String unique(String name, Set<String> taken) {
    return taken.add(name.toLowerCase(Locale.ROOT)) ? name : unique("source_" + name, taken);
  }
}
