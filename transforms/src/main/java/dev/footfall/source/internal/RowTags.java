package dev.footfall.source.internal;

import dev.footfall.event.Event;
import dev.footfall.touch.LandingTags;
import dev.footfall.touch.Tags;
import java.util.Locale;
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
        .campaign(spelled(hasOwn ? campaign : utm.campaign(), settings))
        .channel(spelled(hasOwn ? channel : utm.channel(), settings))
        .source(spelled(source != null ? source : utm.source(), settings));
  }

  /** Sets them as all that the event can credit, whatever its address and referrer say. */
  public void setAloneOn(Event.Builder event, SourceSettings settings) {
    event
        .ownTouchesOnly(true)
        .campaign(spelled(campaign, settings))
        .channel(spelled(channel, settings))
        .source(spelled(source, settings));
  }

  private static @Nullable String spelled(@Nullable String name, SourceSettings settings) {
    return name == null || settings.keepCase() ? name : name.toLowerCase(Locale.ROOT);
  }
}
