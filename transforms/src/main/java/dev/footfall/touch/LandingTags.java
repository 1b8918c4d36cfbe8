package dev.footfall.touch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What the query of a landing page's address says, read in one pass.
 *
 * @param utm its {@code utm_campaign}, {@code utm_medium} and {@code utm_source}
 * @param clickId the network and medium that an ad's click id stands for
 */
public record LandingTags(Tags utm, Tags clickId) {
  private static final char REPLACEMENT = 0xFFFD;
  private static final LandingTags NONE = new LandingTags(Tags.NONE, Tags.NONE);

  /** Reads an address, which a feed may have cut short anywhere. */
  public static LandingTags of(@Nullable String url) {
    int query = url == null ? -1 : url.indexOf('?');
    if (url == null || query < 0) {
      return NONE;
    }
    int fragment = url.indexOf('#', query);
    int end = fragment < 0 ? url.length() : fragment;
    Tags utm = Tags.NONE;
    Tags clickId = Tags.NONE;
    for (int start = query + 1, stop; start < end; start = stop + 1) {
      int equals = -1;
      for (stop = start; stop < end && url.charAt(stop) != '&'; stop++) {
        equals = equals < 0 && url.charAt(stop) == '=' ? stop : equals;
      }
      if (equals > start && equals + 1 < stop) {
        String name = url.substring(start, equals).toLowerCase(Locale.ROOT);
        if (name.startsWith("utm_")) {
          utm = utm.orElse(tag(name, decode(url.substring(equals + 1, stop))));
        } else {
          clickId = clickId.orElse(network(name));
        }
      }
    }
    return new LandingTags(utm, clickId);
  }

  private static Tags tag(String name, String value) {
    return switch (name) {
      case "utm_campaign" -> new Tags(value, null, null);
      case "utm_medium" -> new Tags(null, value, null);
      case "utm_source" -> new Tags(null, null, value);
      default -> Tags.NONE;
    };
  }

  /** Meta's fbclid and Google's srsltid are not here, as unpaid links carry them too. */
  private static Tags network(String parameter) {
    return switch (parameter) {
      case "gclid", "gbraid", "wbraid", "gad_source" -> new Tags(null, "cpc", "google");
      case "dclid" -> new Tags(null, "display", "google");
      case "msclkid" -> new Tags(null, "cpc", "bing");
      case "yclid" -> new Tags(null, "cpc", "yandex");
      case "ttclid" -> new Tags(null, "cpc", "tiktok");
      case "twclid" -> new Tags(null, "cpc", "twitter");
      case "li_fat_id" -> new Tags(null, "cpc", "linkedin");
      case "sccid" -> new Tags(null, "cpc", "snapchat");
      case "epik" -> new Tags(null, "cpc", "pinterest");
      case "rdt_cid" -> new Tags(null, "cpc", "reddit");
      default -> Tags.NONE;
    };
  }

  /** Escapes that are broken, or are not UTF-8, stay as written, so that no two names merge. */
  private static String decode(String value) {
    try {
      String decoded = URLDecoder.decode(value, UTF_8);
      return decoded.indexOf(REPLACEMENT) < 0 ? decoded : value;
    } catch (IllegalArgumentException brokenEscape) {
      return value;
    }
  }
}
