package dev.footfall.testing.internal.oracle;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The parts of a URL that name a touch. */
final class Urls {
  private static final Pattern HOST = Pattern.compile("^[\\w-]+://([^/:?#]+)");

  private Urls() {}

  static @Nullable String host(@Nullable String url) {
    Matcher host = HOST.matcher(url == null ? "" : url);
    return host.find() ? host.group(1).toLowerCase(Locale.ROOT) : null;
  }

  static boolean isWithin(String host, String domain) {
    return host.equals(domain) || host.endsWith("." + domain);
  }

  /** The name that an owner registers, for endings such as .com and .co.uk. */
  static String domain(String host) {
    return host.replaceFirst("^.*?([^.]+(\\.com?)?\\.[^.]+)$", "$1");
  }

  static @Nullable String parameter(@Nullable String url, String name) {
    if (url == null || !url.toLowerCase(Locale.ROOT).contains(name)) {
      return null;
    }
    Matcher value = Pattern.compile("(?i)^[^#]*?[?&]" + name + "=([^&#]+)").matcher(url);
    return value.find() ? URLDecoder.decode(value.group(1), StandardCharsets.UTF_8) : null;
  }
}
