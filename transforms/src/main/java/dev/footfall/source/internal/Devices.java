package dev.footfall.source.internal;

import dev.footfall.event.Device;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Tells the kind of a device by the source's word for it or its user agent. For one thread. */
public final class Devices {
  private static final int MOST_REMEMBERED = 20_000;
  private static final int LONGEST_READ = 400;

  private static final Words DESKTOP = new Words("desktop,computer,pc,laptop");
  private static final Words MOBILE = new Words("mobile,phone,smartphone,mobile phone");
  private static final Words TABLET = new Words("tablet");

  private final Map<String, Optional<Device>> remembered = new HashMap<>();

  /** By the source's word if that names a kind, and else by the user agent. */
  public @Nullable Device of(@Nullable String word, @Nullable String userAgent) {
    Device named = named(word);
    if (named != null || userAgent == null) {
      return named;
    }
    if (remembered.size() >= MOST_REMEMBERED) {
      remembered.clear();
    }
    return remembered
        .computeIfAbsent(
            StringUtils.left(userAgent, LONGEST_READ), agent -> Optional.ofNullable(ofAgent(agent)))
        .orElse(null);
  }

  /** The kind that a word such as {@code Computer} or {@code phone} stands for. */
  public static @Nullable Device named(@Nullable String word) {
    if (DESKTOP.has(word)) {
      return Device.DESKTOP;
    }
    return MOBILE.has(word) ? Device.MOBILE : TABLET.has(word) ? Device.TABLET : null;
  }

  /**
   * By the words that browsers and apps put in a user agent. The parsers that know models give no
   * kind, or take seconds to load.
   */
  public static @Nullable Device ofAgent(String agent) {
    if (has(agent, "SMART-TV", "SmartTV", " TV", "AppleTV", "CrKey", "Xbox", "PlayStation")) {
      return null;
    } else if (has(agent, "iPad", "Tablet;", "Kindle", "Silk/")) {
      return Device.TABLET;
    } else if (has(agent, "Mobi", "iPhone", "iPod", "Windows Phone", "BlackBerry", "Opera Mini")) {
      return Device.MOBILE;
    } else if (has(agent, "Android")) {
      // A phone's browser says "Mobile", but an app's own client says it on no device.
      return agent.startsWith("Mozilla") ? Device.TABLET : Device.MOBILE;
    }
    return has(agent, "Windows NT", "Macintosh", "X11", "CrOS") ? Device.DESKTOP : null;
  }

  private static boolean has(String agent, String... words) {
    return StringUtils.indexOfAny(agent, words) >= 0;
  }
}
