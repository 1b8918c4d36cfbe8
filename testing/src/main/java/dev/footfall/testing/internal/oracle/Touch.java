package dev.footfall.testing.internal.oracle;

import dev.footfall.testing.internal.oracle.Sites.Origin;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a touch gives credit to. */
record Touch(
    @Nullable String campaign, @Nullable String channel, @Nullable String source, String group) {
  static final Touch NONE = new Touch(null, null, null, "Direct");

  private static final Set<String> NO_VALUE =
      Set.of("direct", "(direct)", "none", "(none)", "(not set)");

  static Touch of(@Nullable String campaign, @Nullable String channel, @Nullable String source) {
    return new Touch(campaign, channel, source, ChannelGroups.of(source, channel, campaign));
  }

  /**
   * The touch that the event names, new or repeated; or {@link #NONE}.
   *
   * @param wasJustHere whether the visitor's last event on the site is within the session gap
   */
  static Touch namedBy(Event event, boolean wasJustHere, Settings settings) {
    if (event.isAfterSale || (event.is("impression") && !settings.counts("impression"))) {
      return NONE;
    }
    if (settings.isBeforeUpgrade(event.time)) {
      return namedByVersion1(event, settings);
    }
    String campaign = tag(event, "campaign", "utm_campaign", settings);
    String channel = tag(event, "channel", "utm_medium", settings);
    String source = tag(event, "source", "utm_source", settings);
    boolean tagged =
        campaign != null
            || channel != null
            || source != null
            || Stream.of("utm_term", "utm_content", "utm_id")
                .anyMatch(tag -> event.parameter(tag) != null);
    Origin ad =
        Sites.CLICK_IDS.stream()
            .filter(id -> event.parameter(id.key()) != null)
            .findFirst()
            .orElse(null);
    Origin origin = ad != null ? ad : outsideReferrer(event, wasJustHere && !tagged, settings);
    if (origin == null) {
      return campaign == null && channel == null && source == null
          ? NONE
          : of(campaign, channel, source);
    }
    if (!tagged && ad == null && !settings.counts("referrer")) {
      return NONE;
    }
    return of(
        campaign,
        channel != null ? channel : origin.channel(),
        source != null ? source : origin.source());
  }

  /** Whether it says nothing that the other does not. */
  boolean repeats(Touch other) {
    return (campaign == null || campaign.equals(other.campaign))
        && (channel == null || channel.equals(other.channel))
        && (source == null || source.equals(other.source));
  }

  void addTo(Map<String, Object> row) {
    row.put("campaign", campaign);
    row.put("channel", channel);
    row.put("source", source);
    row.put("channel_group", group);
  }

  /** Version 1 knew no source, and took a referrer's host for the campaign. */
  private static Touch namedByVersion1(Event event, Settings settings) {
    if (event.text("campaign") != null || event.text("channel") != null) {
      boolean direct =
          event.text("campaign") == null && Ids.unless(NO_VALUE, event.text("channel")) == null;
      return direct ? NONE : of(event.text("campaign"), event.text("channel"), null);
    }
    String from = Urls.host(event.text("referrer"));
    boolean outside = from != null && canArriveFrom(from, event);
    return outside && settings.counts("referrer") ? of(from, "referral", null) : NONE;
  }

  private static @Nullable String tag(Event event, String column, String tag, Settings settings) {
    String own = Ids.unless(NO_VALUE, event.text(column));
    return own != null ? own : Ids.unless(NO_VALUE, settings.inCase(event.parameter(tag)));
  }

  private static @Nullable Origin outsideReferrer(
      Event event, boolean wasJustHere, Settings settings) {
    String from =
        event.hasOwnTouchesOnly || event.isAd() ? null : Urls.host(event.text("referrer"));
    if (from == null
        || !canArriveFrom(from, event)
        || Stream.concat(Sites.PAYMENT_AND_SIGN_IN.stream(), settings.ignoredReferrers().stream())
            .anyMatch(site -> Urls.isWithin(from, site))) {
      return null;
    }
    Origin listed = Sites.listed(from);
    if (listed != null || wasJustHere) {
      return listed;
    }
    return new Origin(from, from.replaceFirst("^www\\.", ""), "referral");
  }

  private static boolean canArriveFrom(String host, Event event) {
    String here = Urls.host(event.text("page_url"));
    if (here == null) {
      return event.isPageView && event.adobeNumber("visit_page_num") <= 1;
    }
    return !Urls.domain(host).equals(Urls.domain(here));
  }
}
