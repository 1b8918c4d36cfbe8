package dev.footfall.tabular.internal;

import com.google.common.base.Strings;
import dev.footfall.source.internal.BadRowException;
import dev.footfall.source.internal.RejectReason;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.Currency;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads one file's numbers as programs and spreadsheets write them. Only a lone mark before three
 * digits, as in {@code 1,234}, has two readings, and the file's other numbers decide between them.
 */
public final class NumberParser {
  private static final int LONGEST_TEXT = 64;
  private static final int LONGEST_PLAIN = 18;
  private static final Set<String> NO_VALUE = Set.of("", "NULL", "null", "NA", "\\N");
  private static final Map<String, String> SURE_SIGNS = Map.of("€", "EUR", "£", "GBP", "₹", "INR");
  private static final String UNIT = "([A-Z]{0,2}\\p{Sc}|[A-Z]{3})";
  private static final Pattern DRESSED =
      Pattern.compile(
          "([-+(])? ?"
              + UNIT
              + "? ?([-(])?([.,]?\\d(?:[\\d.,' ]*\\d)?\\.?)([eE][-+]?\\d{1,2})?"
              + "([-)])? ?"
              + UNIT
              + "?(\\))?");
  private static final Pattern TWO_READINGS = Pattern.compile("[1-9]\\d{0,2}[.,]\\d{3}");
  private static final Pattern WITH_POINT = digits("\\.", ",");
  private static final Pattern WITH_COMMA = digits(",", "\\.");

  private int pointVotes;
  private int commaVotes;
  private boolean sawPoint;
  private boolean sawComma;
  private @Nullable String assumed;
  private @Nullable String unit;

  /** Notes which decimal mark a value shows, before any is parsed. */
  public void learn(String text) {
    Matcher parts = DRESSED.matcher(tidy(text));
    if (parts.matches()) {
      boolean point = WITH_POINT.matcher(parts.group(4)).matches();
      boolean comma = WITH_COMMA.matcher(parts.group(4)).matches();
      pointVotes += point && !comma ? 1 : 0;
      commaVotes += comma && !point ? 1 : 0;
    }
  }

  /** The number, unrounded; null if the text says that there is none. */
  public @Nullable BigDecimal parse(String column, String text) {
    unit = null;
    BigDecimal plain = plain(text);
    if (plain != null) {
      return plain;
    }
    String tidy = tidy(text);
    if (NO_VALUE.contains(tidy)) {
      return null;
    }
    Matcher parts = DRESSED.matcher(tidy);
    if (!parts.matches()) {
      throw notANumber(column, text);
    }
    unit = parts.group(2) != null ? parts.group(2) : parts.group(7);
    String signs =
        Stream.of(parts.group(1), parts.group(3), parts.group(6), parts.group(8))
            .filter(Objects::nonNull)
            .collect(Collectors.joining());
    boolean negative = signs.equals("-") || signs.equals("()");
    if (!(negative || signs.isEmpty() || signs.equals("+")) || !isCurrency(unit)) {
      throw notANumber(column, text);
    }
    String digits = parts.group(4);
    String exponent = Strings.nullToEmpty(parts.group(5));
    boolean comma =
        exponent.isEmpty() ? hasDecimalComma(column, text, digits) : digits.contains(",");
    if (!(comma ? WITH_COMMA : WITH_POINT).matcher(digits).matches()) {
      throw notANumber(column, text);
    }
    String bare = digits.replaceAll(comma ? "[^\\d,]" : "[^\\d.]", "").replace(',', '.');
    BigDecimal value = new BigDecimal(bare + exponent);
    return negative ? value.negate() : value;
  }

  /** The currency sign or code beside the last number parsed. */
  @Nullable String unit() {
    return unit;
  }

  /** The code of a unit; null if several currencies share its sign. */
  static @Nullable String currencyOf(@Nullable String unit) {
    return unit == null || unit.matches("[A-Z]{3}") ? unit : SURE_SIGNS.get(unit);
  }

  /** A value like 1.234 that was read with a decimal point, though nothing in the file had one. */
  @Nullable String unconfirmed() {
    return sawPoint || pointVotes > 0 ? null : assumed;
  }

  /** Whether any value had a comma that could only be a decimal mark. */
  boolean sawDecimalComma() {
    return sawComma;
  }

  private boolean hasDecimalComma(String column, String text, String digits) {
    if (!TWO_READINGS.matcher(digits).matches()) {
      boolean comma = !WITH_POINT.matcher(digits).matches();
      sawComma |= comma && WITH_COMMA.matcher(digits).matches();
      sawPoint |= !comma && digits.contains(".");
      return comma;
    }
    if (pointVotes != commaVotes) {
      return commaVotes > pointVotes;
    }
    if (digits.contains(",")) {
      throw BadRowException.of(
          RejectReason.BAD_NUMBER,
          column,
          text,
          "a number with one reading: write %s or %s"
              .formatted(digits.replace(",", ""), digits.replace(',', '.')));
    }
    assumed = text;
    return false;
  }

  /** The usual case, without a regular expression: digits, a minus and a sure decimal point. */
  private @Nullable BigDecimal plain(String text) {
    int length = text.length();
    int start = text.startsWith("-") ? 1 : 0;
    if (length == start || length > LONGEST_PLAIN) {
      return null;
    }
    long unscaled = 0;
    int scale = 0;
    for (int i = start; i < length; i++) {
      char next = text.charAt(i);
      if (next >= '0' && next <= '9') {
        unscaled = unscaled * 10 + (next - '0');
      } else if (next == '.' && scale == 0 && i < length - 1) {
        scale = length - 1 - i;
      } else {
        return null;
      }
    }
    if (scale == 3 && pointVotes <= commaVotes) {
      return null;
    }
    sawPoint |= scale > 0;
    return BigDecimal.valueOf(start == 0 ? unscaled : -unscaled, scale);
  }

  /** Folds full-width digits, no-break spaces and typographic marks into ASCII. */
  private static String tidy(String text) {
    return text.length() > LONGEST_TEXT
        ? "too long"
        : Normalizer.normalize(text, Normalizer.Form.NFKC)
            .replace('−', '-')
            .replace('–', '-')
            .replace('’', '\'')
            .strip();
  }

  private static boolean isCurrency(@Nullable String unit) {
    if (unit == null || !Character.isLetter(unit.charAt(unit.length() - 1))) {
      return true;
    }
    try {
      return Currency.getInstance(unit) != null;
    } catch (IllegalArgumentException unknownCode) {
      return false;
    }
  }

  /** Digits, perhaps in groups of three (or of two, as in India), then perhaps a fraction. */
  private static Pattern digits(String decimalMark, String groupMark) {
    String group = "[" + groupMark + "' ]";
    return Pattern.compile(
        "(?:\\d*|[1-9]\\d{0,2}(?:%1$s\\d{3})+|[1-9]\\d?(?:%1$s\\d\\d)+%1$s\\d{3})(?:%2$s\\d*)?"
            .formatted(group, decimalMark));
  }

  private static BadRowException notANumber(String column, String text) {
    return BadRowException.of(RejectReason.BAD_NUMBER, column, text, "a number");
  }
}
