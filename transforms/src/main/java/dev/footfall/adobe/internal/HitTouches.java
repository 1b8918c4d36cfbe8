package dev.footfall.adobe.internal;

import dev.footfall.event.Event;
import dev.footfall.source.internal.RowTags;
import dev.footfall.source.internal.SourceSettings;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads the campaign and marketing channel that a hit sets. */
final class HitTouches {
  private final SourceSettings settings;
  private final TouchColumn campaign;
  private final @Nullable TouchColumn chosenChannel;
  private final NumberColumn channelInstance;
  private final NumberColumn channelId;

  HitTouches(
      ColumnPicker columns,
      SourceSettings settings,
      EventList events,
      List<String> gaps,
      Consumer<String> warn) {
    String campaignFrom = settings.campaignFrom();
    String channelFrom = settings.channelFrom();
    int campaignColumn =
        campaignFrom == null
            ? columns.find("campaign")
            : columns.named(campaignFrom, "--campaignFrom");
    this.settings = settings;
    campaign = new TouchColumn(columns, campaignColumn, events, warn);
    chosenChannel =
        channelFrom == null
            ? null
            : new TouchColumn(columns, columns.named(channelFrom, "--channelFrom"), events, warn);
    channelInstance = NumberColumn.of(columns, "va_instance_event");
    channelId = NumberColumn.of(columns, "va_closer_id");
    if (campaignColumn == Header.ABSENT) {
      gaps.add("post_campaign (campaigns come from utm_campaign only)");
    }
    if (chosenChannel == null && (!channelInstance.isInFeed() || !channelId.isInFeed())) {
      gaps.add("va_instance_event or va_closer_id (no marketing channels)");
    }
  }

  void read(HitRow row, EventList events, @Nullable String pageUrl, Event.Builder event) {
    String code = campaign.read(row, events);
    String marketingChannel = channelOf(row);

    String channel =
        chosenChannel != null
            ? chosenChannel.read(row, events)
            : channelInstance.read(row) == 1 ? marketingChannel : null;
    if (code != null || channel != null) {
      boolean unsure =
          campaign.cannotTell() || (chosenChannel != null && chosenChannel.cannotTell());
      event.mayBeCarried(unsure);
    }
    // A suite with marketing channels has judged each arrival by its own rules.
    RowTags tags = new RowTags(code, channel, null);
    if (marketingChannel != null && channelInstance.isInFeed()) {
      tags.setAloneOn(event, settings);
    } else {
      tags.setOn(event, pageUrl, settings);
    }
  }

  /** The id, or the name that someone has put in its place; null if the hit has no channel. */
  private @Nullable String channelOf(HitRow row) {
    long id = channelId.readIfNumber(row);
    return id == HitRow.NOT_DIGITS
        ? row.text(channelId.index())
        : id > 0 ? Long.toString(id) : null;
  }
}
