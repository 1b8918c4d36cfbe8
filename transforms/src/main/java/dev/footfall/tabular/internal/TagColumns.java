package dev.footfall.tabular.internal;

import dev.footfall.source.internal.Nulls;
import dev.footfall.source.internal.RowTags;
import dev.footfall.source.internal.SourceSettings;
import dev.footfall.source.internal.Words;
import org.jspecify.annotations.Nullable;

/** Reads the campaign, channel and source of a table's row, each of which has several names. */
final class TagColumns {
  /** Many trackers write where an event was sent from as its channel or source. */
  private static final Words PLATFORMS =
      new Words(
          "web,website,browser,client,server,backend,api,app,mobile,desktop,ios,android,js,sdk");

  private TagColumns() {}

  static RowTags read(@Nullable Object[] row, SourceSettings settings) {
    String channel = name(row, Field.CHANNEL);
    return new RowTags(
        Nulls.first(name(row, Field.CAMPAIGN), name(row, Field.UTM_CAMPAIGN)),
        Nulls.first(
            settings.channelFrom() != null ? channel : unlessPlatform(channel),
            Nulls.first(name(row, Field.UTM_MEDIUM), name(row, Field.MEDIUM))),
        Nulls.first(name(row, Field.UTM_SOURCE), unlessPlatform(name(row, Field.SOURCE))));
  }

  private static @Nullable String name(@Nullable Object[] row, Field field) {
    return Values.composed(Values.word(row[field.ordinal()]));
  }

  private static @Nullable String unlessPlatform(@Nullable String name) {
    return PLATFORMS.has(name) ? null : name;
  }
}
