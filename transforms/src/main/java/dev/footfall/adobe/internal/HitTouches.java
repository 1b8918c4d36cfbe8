package dev.footfall.adobe.internal;

import dev.footfall.event.Event;
import dev.footfall.source.internal.SourceSettings;
import dev.footfall.source.internal.Utm;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads the campaign and marketing channel that a hit sets. */
final class HitTouches {
  private final boolean readsUtm;
  private final TouchColumn campaign;
  private final @Nullable TouchColumn chosenChannel;
  private final NumberColumn channelInstance;
  private final int channelId;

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
    readsUtm = settings.readsUtm();
    campaign = new TouchColumn(columns, campaignColumn, events, warn);
    chosenChannel =
        channelFrom == null
            ? null
            : new TouchColumn(columns, columns.named(channelFrom, "--channelFrom"), events, warn);
    channelInstance = NumberColumn.of(columns, "va_instance_event");
    channelId = columns.find("va_closer_id");
    if (campaignColumn == Header.ABSENT) {
      gaps.add("post_campaign (campaigns come from utm_campaign only)");
    }
    if (chosenChannel == null && (!channelInstance.isInFeed() || channelId == Header.ABSENT)) {
      gaps.add("va_instance_event or va_closer_id (no marketing channels)");
    }
  }

  void read(HitRow row, EventList events, @Nullable String pageUrl, Event.Builder event) {
    String code = campaign.read(row, events);
    String channel =
        chosenChannel != null ? chosenChannel.read(row, events) : marketingChannel(row);
    if (code != null || channel != null) {
      boolean unsure =
          campaign.cannotTell() || (chosenChannel != null && chosenChannel.cannotTell());
      event.campaign(code).channel(channel).mayBeCarried(unsure);
    } else if (readsUtm) {
      Utm.apply(pageUrl, event);
    }
  }

  private @Nullable String marketingChannel(HitRow row) {
    return channelInstance.read(row) == 1 && row.digits(channelId) != 0
        ? row.text(channelId)
        : null;
  }
}
