package dev.footfall.tabular.internal;

import com.google.common.base.Strings;
import com.google.common.primitives.Longs;
import dev.footfall.event.internal.Micros;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.ResolverStyle;
import java.time.temporal.TemporalAccessor;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Times written as one number. Each constant's name is a value of {@code --timeFormat}. */
enum NumericTimes {
  EPOCH_SECONDS(6),
  EPOCH_MILLIS(3),
  EPOCH_MICROS(0),
  EPOCH_NANOS(-3),
  /** Days from the end of 1899, with no zone. */
  SPREADSHEET(0);

  private static final int LONGEST_TEXT = 32;
  private static final Pattern NUMBER = Pattern.compile("-?\\d+([.,]\\d+)?([eE]\\+?\\d\\d?)?");
  private static final Pattern COMPACT_DATE =
      Pattern.compile("(19|20)\\d\\d(0[1-9]|1[0-2])[0-3]\\d([0-2]\\d[0-5]\\d([0-5]\\d)?)?");
  private static final LocalDateTime SPREADSHEET_ZERO = LocalDateTime.of(1899, 12, 30, 0, 0);
  private static final BigDecimal SECONDS_A_DAY = BigDecimal.valueOf(86_400);
  private static final int SPREADSHEET_1990 = 32_874;
  private static final int SPREADSHEET_2050 = 54_789;
  private static final int DIGITS_OF_A_SECOND = 10;

  private final int placesToMicros;

  NumericTimes(int placesToMicros) {
    this.placesToMicros = placesToMicros;
  }

  static @Nullable NumericTimes named(String name) {
    return Stream.of(values())
        .filter(unit -> unit.name().equalsIgnoreCase(name))
        .findAny()
        .orElse(null);
  }

  /** Takes the unit in which the number falls between 1973 and 5138; null if it is no number. */
  static @Nullable TemporalAccessor parseBySize(String text) {
    int length = text.length();
    if ((length == 8 || length == 12 || length == 14) && COMPACT_DATE.matcher(text).matches()) {
      return LocalDateTime.parse(
          Strings.padEnd(text, 14, '0'),
          DateTimeFormatter.ofPattern("uuuuMMddHHmmss").withResolverStyle(ResolverStyle.STRICT));
    }
    BigDecimal number = number(text);
    if (number == null) {
      return null;
    }
    int digits = number.precision() - number.scale();
    if (digits == 5
        && number.intValue() >= SPREADSHEET_1990
        && number.intValue() < SPREADSHEET_2050) {
      throw new AmbiguousTimeException("spreadsheet", "epoch_seconds");
    }
    return values()[Math.min(Math.max(digits - 9, 0) / 3, EPOCH_NANOS.ordinal())].toTime(number);
  }

  @Nullable TemporalAccessor parse(String text) {
    BigDecimal number = number(text);
    return number == null ? null : toTime(number);
  }

  private TemporalAccessor toTime(BigDecimal number) {
    if (this == SPREADSHEET) {
      // A fraction of a day is rarely exact, and spreadsheets show whole seconds.
      return SPREADSHEET_ZERO.plusSeconds(
          number.multiply(SECONDS_A_DAY).setScale(0, RoundingMode.HALF_UP).longValueExact());
    }
    return Micros.toInstant(
        number.movePointRight(placesToMicros).setScale(0, RoundingMode.FLOOR).longValueExact());
  }

  private static @Nullable BigDecimal number(String text) {
    Long whole = text.length() > LONGEST_TEXT ? null : Longs.tryParse(text);
    if (whole != null) {
      return BigDecimal.valueOf(whole);
    } else if (text.length() > LONGEST_TEXT || !NUMBER.matcher(text).matches()) {
      return null;
    }
    BigDecimal number = new BigDecimal(text.replace(',', '.'));
    // 1.77E+12 is what a spreadsheet leaves of a time, which is then hours out.
    return text.contains("E+") && number.precision() < DIGITS_OF_A_SECOND ? null : number;
  }
}
