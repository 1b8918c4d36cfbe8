package dev.footfall.tabular.internal;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import dev.footfall.source.internal.FormatDefinition;
import dev.footfall.source.internal.RowReader;
import dev.footfall.source.internal.SourceSettings;
import dev.footfall.storage.internal.InputFile;
import java.util.Set;

/** A format whose columns are the user's own, and are mapped to an event's by name or by flags. */
public abstract class TableFormat implements FormatDefinition {
  static final ImmutableSet<String> FLAGS =
      ImmutableSet.of(
          "columns",
          "decimalMark",
          "timeFormat",
          "kinds",
          "excludeBots",
          "heartbeat",
          "minimumVisit");
  static final Set<String> TEXT_FLAGS = Sets.union(FLAGS, Set.of("encoding"));

  @Override
  public final RowReader reader(InputFile file, SourceSettings settings) {
    // A folder's bad value is no fault of the flags, and costs only its own rows.
    if (settings.partition().isEmpty()) {
      checkFlags(settings);
    }
    return tableReader(settings);
  }

  abstract RowReader tableReader(SourceSettings settings);

  /** Refuses a wrong {@code --columns} or {@code --timeFormat}. */
  static void checkFlags(SourceSettings settings) {
    new EventMapper(settings, null, warning -> {}).checkConstants();
  }
}
