package dev.footfall.testing.internal.feed;

import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** The spelling of Adobe's {@code date_time} column. */
public final class AdobeTime {
  private static final DateTimeFormatter FORMAT =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);

  private AdobeTime() {}

  public static String format(LocalDateTime time) {
    return FORMAT.format(time);
  }

  public static LocalDateTime parse(String text) {
    return LocalDateTime.parse(text, FORMAT);
  }
}
