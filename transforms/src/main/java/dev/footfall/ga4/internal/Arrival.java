package dev.footfall.ga4.internal;

import dev.footfall.event.Event;
import dev.footfall.ga4.internal.ExportRow.Column;
import dev.footfall.source.internal.Nulls;
import dev.footfall.source.internal.RowTags;
import dev.footfall.tabular.internal.Values;
import dev.footfall.touch.LandingTags;
import dev.footfall.touch.Tags;
import dev.footfall.touch.TouchRules;
import org.jspecify.annotations.Nullable;

/**
 * Reads an event's own source. {@code traffic_source} is never read: it is the user's first. What
 * GA4 only inferred from the referrer is left to Footfall's rules, which every format shares.
 */
final class Arrival {
  private static final RowTags NONE = new RowTags(null, null, null);

  private static final TouchRules TOUCHES = TouchRules.create();

  private final Parameters parameters;
  private final Column campaign;
  private final Column medium;
  private final Column source;
  private final Column gclid;
  private final Column dclid;
  private final Column adsCampaign;

  Arrival(ExportRow row, Parameters parameters) {
    this.parameters = parameters;
    campaign = row.column("collected_traffic_source.manual_campaign_name");
    medium = row.column("collected_traffic_source.manual_medium");
    source = row.column("collected_traffic_source.manual_source");
    gclid = row.column("collected_traffic_source.gclid");
    dclid = row.column("collected_traffic_source.dclid");
    adsCampaign = row.column("session_traffic_source_last_click.google_ads_campaign.campaign_name");
  }

  /** Sets the event's referrer, and gives its tags. */
  RowTags read(@Nullable String url, Event.Builder event) {
    RowTags own =
        new RowTags(tag(campaign, "campaign"), tag(medium, "medium"), tag(source, "source"));
    String referrer = parameters.text("page_referrer");
    event.referrer(referrer);
    boolean isInferred =
        own.campaign() == null
            && ("organic".equals(own.channel()) || "referral".equals(own.channel()));
    LandingTags landing = LandingTags.of(url);
    Tags click = clickOf(landing);
    String channel = own.channel() != null ? own.channel() : landing.utm().channel();
    if (!click.isNone() && (channel == null || channel.equals("organic") || isInferred)) {
      String name =
          Nulls.first(
              own.campaign(),
              landing.utm().campaign(),
              "google".equals(click.source()) ? named(adsCampaign.text()) : null);
      return new RowTags(
          name,
          click.channel(),
          isInferred || own.source() == null ? click.source() : own.source());
    } else if (isInferred
        && referrer == null
        && "referral".equals(own.channel())
        && own.source() != null
        && own.source().contains(".")) {
      // As an address, the site's own domain and a payment site are no touch.
      event.referrer("https://" + own.source() + "/");
      return NONE;
    }
    return isInferred && referrer != null ? NONE : own;
  }

  /**
   * An event that opens a visit leaves the touch to the page view, which may know more of it. But
   * it takes that of an unlisted site, or the page view would pass for a return from a bank.
   */
  static Event ofOpening(Event opening) {
    if (opening.referrer() == null) {
      return opening;
    }
    Event arriving = opening.toBuilder().mayBeCarried(false).build();
    return TOUCHES.tagsOf(arriving, /* wasOnSite= */ true).isNone() ? arriving : opening;
  }

  private Tags clickOf(LandingTags landing) {
    if (tag(gclid, "gclid") != null) {
      return new Tags(null, "cpc", "google");
    }
    return tag(dclid, "dclid") != null ? new Tags(null, "display", "google") : landing.clickId();
  }

  /** Exports before 2023 have the parameter alone. */
  private @Nullable String tag(Column collected, String parameter) {
    String text = collected.text();
    return named(Values.composed(text != null ? text : parameters.text(parameter)));
  }

  /** GA4's words for no value, such as {@code (direct)} and {@code (organic)}, are in brackets. */
  private static @Nullable String named(@Nullable String tag) {
    return tag == null || (tag.startsWith("(") && tag.indexOf(')') == tag.length() - 1)
        ? null
        : tag;
  }
}
