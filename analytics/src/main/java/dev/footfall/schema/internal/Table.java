package dev.footfall.schema.internal;

import dev.footfall.table.TableDefinition;
import dev.footfall.totals.internal.TotalTables;
import dev.footfall.touch.ChannelGroups;
import java.util.Locale;

/** Footfall's own tables. A new one is a definition, and a constant here. */
public enum Table {
  EVENTS,
  SESSIONS,
  CONVERSIONS,
  ITEMS,
  ATTRIBUTION,
  TOUCHES,
  IDENTITIES,
  DAILY,
  HOURLY,
  CHANNELS,
  CAMPAIGNS,
  PRODUCT_STATS,
  UNIQUES,
  REJECTS;

  /** The name of its folder. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Its definition in a folder that has some extra columns and channel groups. */
  public TableDefinition define(ExtraColumns extra, ChannelGroups groups) {
    return switch (this) {
      case EVENTS -> RowTables.events(extra);
      case SESSIONS -> RowTables.sessions(extra);
      case CONVERSIONS -> RowTables.conversions(extra);
      case ITEMS -> RowTables.items();
      case ATTRIBUTION -> RowTables.attribution();
      case TOUCHES -> RowTables.touches();
      case IDENTITIES -> RowTables.identities();
      case DAILY -> TotalTables.daily(extra.metrics());
      case HOURLY -> TotalTables.hourly();
      case CHANNELS -> TotalTables.channels(groups);
      case CAMPAIGNS -> TotalTables.campaigns();
      case PRODUCT_STATS -> TotalTables.productStats();
      case UNIQUES -> TotalTables.uniques();
      case REJECTS -> RowTables.rejects();
    };
  }
}
