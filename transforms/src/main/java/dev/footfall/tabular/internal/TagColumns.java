package dev.footfall.tabular.internal;

import static java.lang.String.CASE_INSENSITIVE_ORDER;
import static org.apache.commons.lang3.ObjectUtils.firstNonNull;

import com.google.common.collect.ImmutableSortedSet;
import dev.footfall.source.internal.SourceSettings;
import dev.footfall.source.internal.Tags;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the campaign, channel and source of a table's row, each of which has several names. */
final class TagColumns {
  /** Many trackers write where an event was sent from as its channel or source. */
  private static final Set<String> PLATFORMS =
      anyCase(
          "web website browser client server backend api app mobile desktop ios android js sdk");

  /** What databases and scripts write for no value. */
  private static final Set<String> NO_VALUE = anyCase("null undefined nan n/a");

  private TagColumns() {}

  static Tags read(@Nullable Object[] row, SourceSettings settings) {
    String channel = name(row, Field.CHANNEL);
    return new Tags(
        firstNonNull(name(row, Field.CAMPAIGN), name(row, Field.UTM_CAMPAIGN)),
        firstNonNull(
            settings.channelFrom() != null ? channel : unlessPlatform(channel),
            name(row, Field.UTM_MEDIUM),
            name(row, Field.MEDIUM)),
        firstNonNull(name(row, Field.UTM_SOURCE), unlessPlatform(name(row, Field.SOURCE))));
  }

  private static @Nullable String name(@Nullable Object[] row, Field field) {
    String name = Values.stripped(row[field.ordinal()]);
    return name == null || NO_VALUE.contains(name) ? null : Values.composed(name);
  }

  private static @Nullable String unlessPlatform(@Nullable String name) {
    return name == null || PLATFORMS.contains(name) ? null : name;
  }

  private static Set<String> anyCase(String words) {
    return ImmutableSortedSet.orderedBy(CASE_INSENSITIVE_ORDER).add(words.split(" ", -1)).build();
  }
}
