package dev.footfall.testing.internal.oracle;

import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a touch gives credit to. */
record Touch(@Nullable String campaign, @Nullable String channel) {
  static final Touch NONE = new Touch(null, null);

  private static final Set<String> DIRECT = Set.of("direct", "(direct)", "none", "(none)");

  /** The touch that the event names, new or repeated; or {@link #NONE}. */
  static Touch namedBy(Event event, Settings settings) {
    if (event.is("impression") && !settings.counts("impression")) {
      return NONE;
    }
    String campaign = event.text("campaign");
    String channel = event.text("channel");
    if (campaign == null && channel != null && DIRECT.contains(channel.toLowerCase(Locale.ROOT))) {
      return NONE;
    }
    if (campaign != null || channel != null) {
      return new Touch(campaign, channel);
    }
    String from = Urls.host(event.text("referrer"));
    boolean outside = from != null && !from.equals(Urls.host(event.text("page_url")));
    return outside && settings.counts("referrer") ? new Touch(from, "referral") : NONE;
  }
}
