package dev.footfall.testing.internal.oracle;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The few sites and ad networks that the oracle knows. Every other site is unlisted. */
final class Sites {
  /** What a click id or a referrer says of an arrival. */
  record Origin(String key, String source, String channel) {}

  static final Set<String> SEARCH = Set.of("google", "bing", "duckduckgo");
  static final Set<String> SOCIAL =
      Set.of(
          "facebook",
          "instagram",
          "twitter",
          "tiktok",
          "linkedin",
          "snapchat",
          "pinterest",
          "reddit");
  static final Set<String> VIDEO = Set.of("youtube");

  static final List<String> PAYMENT_AND_SIGN_IN =
      List.of("paypal.com", "stripe.com", "klarna.com", "accounts.google.com");

  /** By the name of the parameter. */
  static final List<Origin> CLICK_IDS =
      List.of(
          new Origin("gclid", "google", "cpc"),
          new Origin("gbraid", "google", "cpc"),
          new Origin("wbraid", "google", "cpc"),
          new Origin("dclid", "google", "display"),
          new Origin("msclkid", "bing", "cpc"),
          new Origin("ttclid", "tiktok", "cpc"),
          new Origin("twclid", "twitter", "cpc"),
          new Origin("li_fat_id", "linkedin", "cpc"),
          new Origin("sccid", "snapchat", "cpc"),
          new Origin("epik", "pinterest", "cpc"),
          new Origin("rdt_cid", "reddit", "cpc"));

  /** By domain; the first that holds a host wins. */
  private static final List<Origin> LISTED =
      List.of(
          new Origin("mail.google.com", "gmail", "email"),
          new Origin("google.com", "google", "search"),
          new Origin("google.co.uk", "google", "search"),
          new Origin("com.google.android.googlequicksearchbox", "google", "search"),
          new Origin("bing.com", "bing", "search"),
          new Origin("duckduckgo.com", "duckduckgo", "search"),
          new Origin("facebook.com", "facebook", "social"),
          new Origin("instagram.com", "instagram", "social"),
          new Origin("t.co", "twitter", "social"),
          new Origin("youtube.com", "youtube", "video"),
          new Origin("chatgpt.com", "chatgpt", "chatbot"));

  private Sites() {}

  static @Nullable Origin listed(String host) {
    return LISTED.stream().filter(site -> Urls.isWithin(host, site.key())).findFirst().orElse(null);
  }
}
