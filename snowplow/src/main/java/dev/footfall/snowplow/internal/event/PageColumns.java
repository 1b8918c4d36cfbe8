package dev.footfall.snowplow.internal.event;

import com.google.common.base.Splitter;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.footfall.enriched.internal.EnrichedColumns;
import dev.footfall.enriched.internal.EventColumn;
import dev.footfall.snowplow.internal.bad.Refusal;
import dev.footfall.snowplow.internal.text.Url;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The enrichments of a page's address and its referrer, which are always on. */
public final class PageColumns {
  private PageColumns() {}

  /** The page's URL in its parts; the request's referer stands in for a missing one. */
  public static void splitPage(EventDraft event) throws Refusal {
    if (event.get(EventColumn.PAGE_URL) == null) {
      event.set(EventColumn.PAGE_URL, event.raw().request().referer());
    }
    Url url = split(event, EventColumn.PAGE_URL, EventColumn.PAGE_URLSCHEME);
    if (url != null) {
      event.set(EventColumn.PAGE_URL, url.text());
    }
  }

  public static void splitReferrer(EventDraft event) throws Refusal {
    split(event, EventColumn.PAGE_REFERRER, EventColumn.REFR_URLSCHEME);
  }

  /** Reads {@code _sp=USER.TIME}, with which a tracker decorates links to another domain. */
  public static void crossDomain(EventDraft event) throws Refusal {
    String query = event.get(EventColumn.PAGE_URLQUERY);
    String link = query == null || !query.contains("_sp=") ? null : event.pageQuery().get("_sp");
    if (link != null) {
      List<String> parts = Splitter.on('.').limit(3).splitToList(link);
      event.set(EventColumn.REFR_DOMAIN_USERID, parts.get(0));
      if (parts.size() > 1 && !parts.get(1).isEmpty()) {
        TrackerParameters.setTime(event, EventColumn.REFR_DVCE_TSTAMP, "sp_dtm", parts.get(1));
      }
    }
  }

  @CanIgnoreReturnValue
  private static @Nullable Url split(EventDraft event, EventColumn whole, EventColumn firstPart)
      throws Refusal {
    String text = event.get(whole);
    if (text == null) {
      return null;
    }
    Url url = Url.parse(text);
    if (url == null) {
      throw Refusal.expected(whole.label(), text, "must be a URL");
    }
    int column = firstPart.ordinal();
    for (String part :
        Arrays.asList(
            url.scheme(),
            url.host(),
            Integer.toString(url.port()),
            url.path(),
            url.query(),
            url.fragment())) {
      event.set(EnrichedColumns.ALL.get(column++), part);
    }
    return url;
  }
}
