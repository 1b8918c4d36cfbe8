package dev.footfall.tabular.internal;

import com.google.common.base.Strings;
import java.text.Normalizer;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Dates and times as people and spreadsheets write them. Whether 01/02/2026 starts with the day is
 * known only from other dates in the same file.
 */
final class WrittenTimes {
  private static final int LONGEST_TEXT = 80;
  private static final int MONTHS = 12;
  private static final String DATE =
      "(?:(?<y1>\\d{4})[-/.](?<m1>\\d\\d?)[-/.](?<d1>\\d\\d?)"
          + "|(?<y2>\\d{4})(?<m2>\\d\\d)(?<d2>\\d\\d)"
          + "|(?<d3>\\d\\d?)\\.?[- /](?<m3>[a-z]{3,9})[.,]?[- /](?<y3>\\d{4})"
          + "|(?<m4>[a-z]{3,9})\\.? (?<d4>\\d\\d?),? (?<y4>\\d{4})"
          + "|(?<first>\\d\\d?)(?<mark>[-/.])(?<second>\\d\\d?)\\k<mark>(?<year>\\d{4}))";
  private static final String TIME =
      "(?:(?:T|,? +|:)(?<hour>\\d\\d|\\d(?=:)):?(?<minute>\\d\\d)"
          + "(?::?(?<seconds>\\d\\d)(?:[.,](?<fraction>\\d+))?)? ?(?<half>[AP]M)?"
          + " ?(?:(?<utc>Z|UTC|GMT)?(?<offset>[-+]\\d\\d(?::?\\d\\d)?)?)(?<region>\\[[^]]+])?)?";
  private static final Pattern WRITTEN =
      Pattern.compile(
          "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?" + DATE + TIME, Pattern.CASE_INSENSITIVE);

  private boolean sawDayFirst;
  private boolean sawMonthFirst;

  void learn(String text) {
    Matcher parts = match(text);
    if (parts != null && parts.group("first") != null) {
      int first = number(parts, "first");
      int second = number(parts, "second");
      sawDayFirst |= first > MONTHS && second <= MONTHS;
      sawMonthFirst |= second > MONTHS && first <= MONTHS;
    }
  }

  @Nullable TemporalAccessor parse(String text) {
    Matcher parts = match(text);
    if (parts == null) {
      return null;
    }
    LocalDate date = date(parts);
    if (parts.group("hour") == null) {
      return date;
    }
    LocalDateTime local = date.atTime(time(parts));
    String region = parts.group("region");
    if (parts.group("offset") != null) {
      return local.toInstant(ZoneOffset.of(parts.group("offset")));
    }
    if (parts.group("utc") != null) {
      return local.toInstant(ZoneOffset.UTC);
    }
    return region == null
        ? local
        : local.atZone(ZoneId.of(region.substring(1, region.length() - 1)));
  }

  private static @Nullable Matcher match(String text) {
    if (text.length() > LONGEST_TEXT) {
      return null;
    }
    Matcher parts = WRITTEN.matcher(Normalizer.normalize(text, Normalizer.Form.NFKC).strip());
    return parts.matches() ? parts : null;
  }

  private LocalDate date(Matcher parts) {
    for (String form : List.of("1", "2", "3", "4")) {
      if (parts.group("y" + form) != null) {
        return LocalDate.of(
            number(parts, "y" + form), month(parts.group("m" + form)), number(parts, "d" + form));
      }
    }
    int first = number(parts, "first");
    int second = number(parts, "second");
    boolean dayFirst = sawDayFirst != sawMonthFirst ? sawDayFirst : first > MONTHS;
    if (sawDayFirst == sawMonthFirst && first != second && Math.max(first, second) <= MONTHS) {
      String mark = parts.group("mark");
      String rest = mark + "yyyy" + timePattern(parts);
      throw new AmbiguousTimeException("d" + mark + "M" + rest, "M" + mark + "d" + rest);
    }
    return LocalDate.of(
        number(parts, "year"), dayFirst ? second : first, dayFirst ? first : second);
  }

  private static String timePattern(Matcher parts) {
    if (parts.group("hour") == null) {
      return "";
    }
    boolean twelveHours = parts.group("half") != null;
    String fraction = parts.group("fraction");
    boolean zoned = parts.group("utc") != null || parts.group("offset") != null;
    return parts.group().substring(parts.end("year"), parts.start("hour")).replace("T", "'T'")
        + (twelveHours ? "h:mm" : "H:mm")
        + (parts.group("seconds") == null ? "" : ":ss")
        + (fraction == null ? "" : "." + "S".repeat(fraction.length()))
        + (twelveHours ? " a" : "")
        + (zoned ? "[ ]VV" : "");
  }

  private static LocalTime time(Matcher parts) {
    int hour = number(parts, "hour");
    String half = parts.group("half");
    if (half != null) {
      if (hour > 12) {
        throw new DateTimeException("not an hour of a 12-hour clock");
      }
      hour = hour % 12 + (half.equalsIgnoreCase("PM") ? 12 : 0);
    }
    String nanos = Strings.padEnd(Strings.nullToEmpty(parts.group("fraction")), 9, '0');
    return LocalTime.of(
        hour,
        number(parts, "minute"),
        parts.group("seconds") == null ? 0 : number(parts, "seconds"),
        Integer.parseInt(nanos.substring(0, 9)));
  }

  private static Month month(String written) {
    if (Character.isDigit(written.charAt(0))) {
      return Month.of(Integer.parseInt(written));
    }
    return Stream.of(Month.values())
        .filter(month -> month.name().startsWith(written.toUpperCase(Locale.ROOT)))
        .findAny()
        .orElseThrow(() -> new DateTimeException("not an English month"));
  }

  private static int number(Matcher parts, String group) {
    return Integer.parseInt(parts.group(group));
  }
}
