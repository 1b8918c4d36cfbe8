package dev.footfall.testing.internal.traffic;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/**
 * How a visitor reaches the shop. A text that does not apply is empty.
 *
 * @param clickId the name of the parameter that the other site adds to its links
 * @param marketingChannel the id that a report suite's rules would give
 */
record Landing(
    String referrer,
    String clickId,
    String source,
    String medium,
    String campaign,
    int marketingChannel) {
  private static final String GOOGLE = "https://www.google.com/";
  private static final String BING = "https://www.bing.com/";
  private static final String FACEBOOK = "https://l.facebook.com/";
  private static final int PAID = 1;
  private static final int EMAIL = 2;
  private static final int SOCIAL = 3;
  private static final int SEARCH = 4;
  private static final int OTHER_SITE = 5;

  /** Each way in, once for every visit in a hundred that takes it. */
  private static final List<Landing> WAYS =
      List.of(
              link("", "", 0).times(30),
              link(GOOGLE, "", SEARCH).times(14),
              link("https://www.google.co.uk/", "srsltid", SEARCH).times(3),
              link("android-app://com.google.android.googlequicksearchbox/", "", SEARCH).times(2),
              link(BING + "search?q=walking+shoes", "", SEARCH).times(3),
              link("https://duckduckgo.com/", "", SEARCH).times(1),
              link(FACEBOOK, "fbclid", SOCIAL).times(4),
              link("https://l.instagram.com/", "", SOCIAL).times(2),
              link("https://t.co/a1B2c3", "", SOCIAL).times(1),
              link("https://www.youtube.com/", "", SOCIAL).times(1),
              link("https://mail.google.com/", "", EMAIL).times(1),
              link("https://chatgpt.com/", "", OTHER_SITE).times(1),
              link("https://www.news.example/2026/gear-of-the-year", "", OTHER_SITE).times(4),
              link("http://Forum.Example/thread/4711", "", OTHER_SITE).times(3),
              link(GOOGLE, "gclid", PAID).times(7),
              link("", "gbraid", PAID).times(1),
              link(BING, "msclkid", PAID).times(2),
              link("", "ttclid", PAID).times(1),
              link("https://www.news.example/", "dclid", PAID).times(1),
              link(GOOGLE, "gclid", PAID).tagged("google", "cpc").times(3),
              link(FACEBOOK, "fbclid", PAID).tagged("facebook", "paid_social").times(4),
              link("https://mail.google.com/", "", EMAIL).tagged("newsletter", "email").times(3),
              link("", "", EMAIL).tagged("newsletter", "email").times(4),
              link("https://deals.example/", "", OTHER_SITE).tagged("awin", "affiliate").times(2),
              link("https://deals.example/", "", OTHER_SITE).tagged("awin", "").times(1),
              link("", "", OTHER_SITE).tagged("flyer", "print").times(1))
          .stream()
          .flatMap(List::stream)
          .toList();

  static Landing pick(Dice dice) {
    Landing way = dice.pick(WAYS);
    if (!way.isMarketing()) {
      return way;
    }
    return new Landing(
        way.referrer,
        way.clickId,
        spell(way.source, dice),
        spell(way.medium, dice),
        spell(dice.pickPopular(Shop.CAMPAIGNS), dice),
        way.marketingChannel);
  }

  /** The name as one of several people would type it. */
  static String spell(String name, Dice dice) {
    if (name.isEmpty() || dice.chance(0.8)) {
      return name;
    }
    int capitals = dice.chance(0.7) ? 1 : name.length();
    return name.substring(0, capitals).toUpperCase(Locale.ROOT) + name.substring(capitals);
  }

  boolean isTagged() {
    return !source.isEmpty();
  }

  boolean isMarketing() {
    return isTagged() || marketingChannel == PAID;
  }

  /** The page's address as the browser has it. Only a tagged link names its campaign. */
  String url(String page, Dice dice) {
    StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
    if (isTagged()) {
      query.add("utm_source=" + source);
      if (!medium.isEmpty()) {
        query.add("utm_medium=" + medium);
      }
      query.add("utm_campaign=" + URLEncoder.encode(campaign, UTF_8));
    }
    if (!clickId.isEmpty()) {
      query.add(clickId + "=" + Long.toString(dice.bits() >>> 1, 36));
    }
    return page + query;
  }

  private static Landing link(String referrer, String clickId, int marketingChannel) {
    return new Landing(referrer, clickId, "", "", "", marketingChannel);
  }

  private Landing tagged(String utmSource, String utmMedium) {
    return new Landing(referrer, clickId, utmSource, utmMedium, "", marketingChannel);
  }

  private List<Landing> times(int count) {
    return Collections.nCopies(count, this);
  }
}
