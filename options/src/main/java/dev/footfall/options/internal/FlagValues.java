package dev.footfall.options.internal;

import com.google.common.base.Splitter;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.footfall.options.InputOptions;
import dev.footfall.sample.internal.Sampler;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.Spelling;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads flags' values, and says what is wrong with one in words that name the flag. */
public final class FlagValues {
  private static final Pattern SHORT_DURATION = Pattern.compile("(?i)(\\d{1,12}) ?(ms|s|m|h|d|w)");
  private static final Duration LONGEST = Duration.ofDays(36_500);

  private FlagValues() {}

  /** The fault of a value: {@code --flag=value is not EXPECTED}. */
  public static UnusableInputException wrong(String flag, Object value, String expected) {
    return new UnusableInputException("--" + flag + "=" + value + " is not " + expected);
  }

  /** A flag that must be given. */
  @CanIgnoreReturnValue
  public static <T> T required(@Nullable T value, String flag, String example) {
    if (value == null || value.toString().isBlank()) {
      throw new UnusableInputException(
          "--" + flag + " is missing. Pass --" + flag + "=" + example + ".");
    }
    return value;
  }

  /** {@code 90s}, {@code 30m}, {@code 6h}, {@code 7d} or ISO 8601. */
  public static Duration duration(String flag, String text) {
    Matcher brief = SHORT_DURATION.matcher(text);
    try {
      Duration duration =
          brief.matches()
              ? unit(brief.group(2)).multipliedBy(Long.parseLong(brief.group(1)))
              : text.equals("0") ? Duration.ZERO : Duration.parse(text);
      if (duration.isNegative() || duration.compareTo(LONGEST) > 0) {
        throw wrong(flag, text, "from 0 to 100 years.");
      }
      return duration;
    } catch (DateTimeParseException e) {
      throw wrong(flag, text, "a duration. Write it like 90s, 30m, 6h, 7d or PT30M.");
    }
  }

  private static Duration unit(String letter) {
    return switch (letter.toLowerCase(Locale.ROOT)) {
      case "ms" -> Duration.ofMillis(1);
      case "s" -> Duration.ofSeconds(1);
      case "m" -> Duration.ofMinutes(1);
      case "h" -> Duration.ofHours(1);
      case "d" -> Duration.ofDays(1);
      default -> Duration.ofDays(7);
    };
  }

  /** A duration's one spelling, in its largest whole unit. */
  public static String spell(Duration duration) {
    for (String letter : List.of("d", "h", "m", "s")) {
      long count = duration.dividedBy(unit(letter));
      if (unit(letter).multipliedBy(count).equals(duration)) {
        return count + letter;
      }
    }
    return duration.toString();
  }

  /** A number from 0 to 1, or a percentage. */
  public static double share(String flag, String text) {
    try {
      boolean percent = text.endsWith("%");
      double share =
          new BigDecimal(percent ? text.substring(0, text.length() - 1) : text)
              .scaleByPowerOfTen(percent ? -2 : 0)
              .doubleValue();
      if (share >= 0 && share <= 1) {
        return share;
      }
      throw wrong(flag, text, "from 0 to 1. For 5%, write 0.05.");
    } catch (NumberFormatException e) {
      throw wrong(flag, text, "a number. For 5%, write 0.05.");
    }
  }

  /** The share of visitors to keep. */
  public static Sampler sampler(String text) {
    double share = share("sample", text);
    if (share == 0) {
      throw wrong("sample", text, "above 0, so it would keep nobody.");
    }
    return new Sampler(share);
  }

  /** A constant, by its name in any letter case. */
  public static <E extends Enum<E>> E choice(String flag, String text, Class<E> type) {
    List<String> names = new ArrayList<>();
    for (E constant : type.getEnumConstants()) {
      if (constant.name().equalsIgnoreCase(text.replace('-', '_'))) {
        return constant;
      }
      names.add(label(constant));
    }
    throw wrong(
        flag, text, "one of " + String.join(", ", names) + "." + Spelling.hint(text, names));
  }

  /** Constants with commas between. */
  public static <E extends Enum<E>> Set<E> choices(String flag, String text, Class<E> type) {
    Set<E> chosen = EnumSet.noneOf(type);
    Splitter.on(',')
        .trimResults()
        .omitEmptyStrings()
        .split(text)
        .forEach(name -> chosen.add(choice(flag, name, type)));
    if (chosen.isEmpty()) {
      throw wrong(flag, text, "a list of names.");
    }
    return chosen;
  }

  /** Constants' one spelling. */
  public static String spell(Set<? extends Enum<?>> constants) {
    return constants.stream().map(FlagValues::label).collect(Collectors.joining(","));
  }

  /** A constant as users write it. */
  public static String label(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  /** A time zone's one spelling. */
  public static String zone(String text) {
    try {
      ZoneId zone = ZoneId.of(text.equalsIgnoreCase("utc") ? "UTC" : text).normalized();
      return zone.equals(ZoneOffset.UTC) ? "UTC" : zone.getId();
    } catch (DateTimeException e) {
      throw wrong(
          "timeZone",
          text,
          "a time zone such as Europe/Paris or +02:00."
              + Spelling.hint(text, ZoneId.getAvailableZoneIds()));
    }
  }

  /** A charset's one name. */
  public static String encoding(String text) {
    try {
      return Charset.forName(text).name();
    } catch (IllegalArgumentException e) {
      throw wrong("encoding", text, "an encoding such as UTF-8, ISO-8859-1 or windows-1252.");
    }
  }

  /** The input of a command that reads just one. */
  public static String onlyInput(InputOptions options, String example) {
    List<String> inputs = required(options.getInput(), "input", example);
    if (inputs.size() > 1) {
      throw new UnusableInputException("This command reads one input. Give --input once.");
    }
    return inputs.get(0);
  }

  /** Refuses a number that was given and is not from 1 to the most. */
  public static void checkCount(String flag, @Nullable Integer count, int most) {
    if (count != null && (count < 1 || count > most)) {
      throw wrong(flag, count, "from 1 to " + most + ".");
    }
  }

  /** A day, such as {@code 2026-03-01}. */
  public static LocalDate day(String flag, String text) {
    try {
      return LocalDate.parse(text.strip());
    } catch (DateTimeParseException e) {
      throw wrong(flag, text, "a day. Write it like 2026-03-01.");
    }
  }

  /** Refuses a flag that was given where it would do nothing. */
  public static void refuseUnused(String flag, @Nullable Object value, String purpose) {
    if (value != null) {
      throw new UnusableInputException("--" + flag + " is only for " + purpose + ". Leave it out.");
    }
  }
}
