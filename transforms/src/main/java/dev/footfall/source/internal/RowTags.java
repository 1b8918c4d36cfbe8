package dev.footfall.source.internal;

import dev.footfall.event.Event;
import dev.footfall.touch.LandingTags;
import dev.footfall.touch.Tags;
import org.jspecify.annotations.Nullable;

/** The campaign, channel and source that a row's own columns name. */
public record RowTags(
    @Nullable String campaign, @Nullable String channel, @Nullable String source) {
  /** Sets them on an event, and fills in from the page's address unless flags name the columns. */
  public void setOn(Event.Builder event, @Nullable String url, SourceSettings settings) {
    if (settings.namesTouchColumns()) {
      setAloneOn(event, settings);
      return;
    }
    Tags utm = LandingTags.of(url).utm();
    boolean hasOwn = campaign != null || channel != null;
    event
        .campaign(hasOwn ? campaign : utm.campaign())
        .channel(hasOwn ? channel : utm.channel())
        .source(source != null ? source : utm.source());
    spell(event, settings);
  }

  /** Sets them as all that the event can credit, whatever its address and referrer say. */
  public void setAloneOn(Event.Builder event, SourceSettings settings) {
    event.ownTouchesOnly(true).campaign(campaign).channel(channel).source(source);
    spell(event, settings);
  }

  private static void spell(Event.Builder event, SourceSettings settings) {
    if (!settings.keepCase()) {
      event.tagsInLowerCase();
    }
  }
}
