package dev.footfall.tabular.internal;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Strings;
import dev.footfall.source.internal.BadRowException;
import dev.footfall.source.internal.DecimalMark;
import dev.footfall.source.internal.Evidence;
import dev.footfall.source.internal.Extras;
import dev.footfall.source.internal.RejectReason;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Currency;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads one file's numbers as programs and spreadsheets write them. Only a lone mark before three
 * digits, as in {@code 1,234}, has two readings, and the file's other numbers decide between them.
 * If they do not, {@link #checkSettled} says so.
 */
public final class NumberParser {
  private static final int LONGEST_TEXT = 64;
  private static final int LONGEST_PLAIN = 18;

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

  private final @Nullable DecimalMark chosen;
  private final boolean choiceComesFirst;
  private final boolean followsLocale;
  private final List<Doubt> doubts = new ArrayList<>();
  private long pointVotes;
  private long commaVotes;
  private long unreportedLead;
  private long line;
  private @Nullable String unit;

  /** The first number with two readings that had some mark and was read in some way. */
  private record Doubt(
      long line, String column, String text, boolean hasComma, DecimalMark readAs) {
    BadRowException fault() {
      return BadRowException.needingFlag(
          RejectReason.BAD_NUMBER,
          "%s is \"%s\", which may be thousands or have a fraction: pass --decimalMark=point or --decimalMark=comma"
              .formatted(column, text));
    }
  }

  /** For numbers as programs write them. */
  public NumberParser() {
    this(null, /* choiceComesFirst= */ false, ',');
  }

  private NumberParser(@Nullable DecimalMark chosen, boolean choiceComesFirst, char separator) {
    this.chosen = chosen;
    this.choiceComesFirst = choiceComesFirst;
    // A spreadsheet writes these separators in any country, but commas only beside decimal points.
    this.followsLocale = separator == ';' || separator == '\t';
  }

  /** For a table of events, where {@code --decimalMark} decides if it is given. */
  static NumberParser ofEvents(@Nullable DecimalMark chosen, char separator) {
    return new NumberParser(chosen, /* choiceComesFirst= */ true, separator);
  }

  /** For another file, which may differ from the events: the flag settles only what it does not. */
  public static NumberParser ofSideFile(@Nullable DecimalMark chosen, CsvTable table) {
    return new NumberParser(chosen, /* choiceComesFirst= */ false, table.separator());
  }

  /** Notes which decimal mark a value shows, before any is parsed. */
  public void learn(String text) {
    Matcher parts = DRESSED.matcher(tidy(text));
    if (parts.matches() && parts.group(5) == null) {
      vote(parts.group(4));
    }
  }

  /** The number, unrounded; null if the text says that there is none. */
  public @Nullable BigDecimal parse(String column, String text) {
    unit = null;
    BigDecimal plain = plain(column, text);
    if (plain != null) {
      return plain;
    }
    String tidy = tidy(text);
    if (Extras.isNoAmount(tidy)) {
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

  /** Says on which line the next numbers are, for a message. */
  public void atLine(long number) {
    line = number;
  }

  /** At the end of a file, refuses it unless it bore out how each doubtful number was read. */
  public void checkSettled(String file) {
    Doubt doubt = unsettled();
    if (doubt != null) {
      throw doubt.fault().refusal(file, doubt.line());
    }
  }

  /** Leaves the votes so far out of {@link #report}. */
  void leaveVotesUnreported() {
    unreportedLead = pointVotes - commaVotes;
  }

  /** At the end of a part of a file, says how the whole must vote to bear out its readings. */
  void report(Evidence evidence) {
    long lead = pointVotes - commaVotes - unreportedLead;
    evidence.add(DecimalMark.POINT.name(), lead);
    evidence.add(DecimalMark.COMMA.name(), -lead);
    if (chosen == null || !choiceComesFirst) {
      for (Doubt doubt : doubts) {
        evidence.require(doubt.readAs().name(), doubt.readAs() == onATie(doubt.hasComma()) ? 0 : 1);
      }
    }
  }

  /**
   * As {@link #checkSettled(String)}, at the end of a stream's record, which only its own numbers
   * can settle.
   */
  void checkSettled() {
    Doubt doubt = unsettled();
    if (doubt != null) {
      throw doubt.fault();
    }
  }

  /** Starts on a record that has nothing to do with those before it. */
  void forget() {
    pointVotes = 0;
    commaVotes = 0;
    doubts.clear();
  }

  private @Nullable Doubt unsettled() {
    for (Doubt doubt : doubts) {
      if (doubt.readAs() != markOf(doubt.hasComma())) {
        return doubt;
      }
    }
    return null;
  }

  /** The mark in a number with two readings, as far as is known; null if nothing tells. */
  private @Nullable DecimalMark markOf(boolean hasComma) {
    if (chosen != null && choiceComesFirst) {
      return chosen;
    } else if (pointVotes != commaVotes) {
      return pointVotes > commaVotes ? DecimalMark.POINT : DecimalMark.COMMA;
    }
    return onATie(hasComma);
  }

  private @Nullable DecimalMark onATie(boolean hasComma) {
    return !hasComma && !followsLocale ? DecimalMark.POINT : chosen;
  }

  private boolean hasDecimalComma(String column, String text, String digits) {
    if (TWO_READINGS.matcher(digits).matches()) {
      return readDoubtful(column, text, digits.contains(",")) == DecimalMark.COMMA;
    }
    vote(digits);
    return !WITH_POINT.matcher(digits).matches();
  }

  /** Rows are read once, so this goes by what is known so far, and notes it to be checked. */
  private DecimalMark readDoubtful(String column, String text, boolean hasComma) {
    DecimalMark likeliest = hasComma && followsLocale ? DecimalMark.COMMA : DecimalMark.POINT;
    DecimalMark mark = requireNonNullElse(markOf(hasComma), likeliest);
    for (Doubt earlier : doubts) {
      if (earlier.hasComma() == hasComma && earlier.readAs() == mark) {
        return mark;
      }
    }
    doubts.add(new Doubt(line, column, text, hasComma, mark));
    return mark;
  }

  private void vote(String digits) {
    boolean point = WITH_POINT.matcher(digits).matches();
    boolean comma = WITH_COMMA.matcher(digits).matches();
    pointVotes += point && !comma ? 1 : 0;
    commaVotes += comma && !point ? 1 : 0;
  }

  /** The usual case, without a regular expression: digits, a minus and a point. */
  private @Nullable BigDecimal plain(String column, String text) {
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
    int wholeDigits = length - start - 1 - scale;
    if (scale != 3 || wholeDigits == 0 || wholeDigits > 3 || text.charAt(start) == '0') {
      pointVotes += scale > 0 ? 1 : 0;
    } else if (readDoubtful(column, text, /* hasComma= */ false) == DecimalMark.COMMA) {
      scale = 0;
    }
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
