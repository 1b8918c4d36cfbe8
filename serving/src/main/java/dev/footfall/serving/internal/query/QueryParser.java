package dev.footfall.serving.internal.query;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableRangeSet;
import com.google.common.collect.Range;
import dev.footfall.serving.internal.query.Query.Operation;
import dev.footfall.serving.internal.query.Query.Operator;
import dev.footfall.serving.internal.query.Query.Term;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.Spelling;
import dev.footfall.totals.internal.Segment;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads a query, or says where it goes wrong and what was expected there.
 *
 * <pre>
 * query   = overlap { ("|" | "-") overlap }
 * overlap = set { "&amp;" set }
 * set     = "(" query ")" | name [ "(" quoted ")" ] [ "[" day [ ".." day ] "]" ]
 * </pre>
 */
public final class QueryParser {
  static final int MOST_CHARACTERS = 16_384;
  static final int MOST_DEPTH = 64;
  static final int MOST_OPERATIONS = 100;

  private static final List<String> SEGMENTS =
      Stream.of(Segment.values()).map(Segment::label).toList();
  private static final Pattern WORD = Pattern.compile("\\w{1,40}");
  private static final Pattern DAY = Pattern.compile("\\d{4}-\\d\\d-\\d\\d(?!\\d)");
  private static final Pattern SHOWN = Pattern.compile("(?s)\\w[\\w/-]{0,39}|.");

  private final String text;
  private int position;
  private int depth;

  private QueryParser(String text) {
    this.text = text;
  }

  /** Throws {@link UnusableInputException} for a query that is malformed or past a limit. */
  public static Query parse(String text) {
    if (text.length() > MOST_CHARACTERS) {
      throw new UnusableInputException(
          String.format(
              Locale.ROOT,
              "The query is too long: it has %,d characters, and the limit is %,d. Name days by ranges.",
              text.length(),
              MOST_CHARACTERS));
    }
    QueryParser parser = new QueryParser(text);
    Query query = parser.query();
    if (parser.position < text.length()) {
      throw parser.expected("&, |, - or the end");
    }
    return query;
  }

  private Query query() {
    Query query = overlap();
    while (true) {
      if (take("|")) {
        query = join(Operator.OR, query, overlap());
      } else if (take("-")) {
        query = join(Operator.MINUS, query, overlap());
      } else {
        return query;
      }
    }
  }

  private Query overlap() {
    Query query = set();
    while (take("&")) {
      query = join(Operator.AND, query, set());
    }
    return query;
  }

  private Query join(Operator operator, Query left, Query right) {
    Query joined = Query.join(operator, left, right);
    if (operationsIn(joined) > MOST_OPERATIONS) {
      throw new UnusableInputException(
          "The query passes the limit of %d intersections and differences at position %d. Split it."
              .formatted(MOST_OPERATIONS, position + 1));
    }
    return joined;
  }

  private static int operationsIn(Query query) {
    return query instanceof Operation operation
        ? 1 + operationsIn(operation.left()) + operationsIn(operation.right())
        : 0;
  }

  private Query set() {
    if (!take("(")) {
      String segment = segment();
      return new Term(ImmutableMap.of(segment, ImmutableRangeSet.of(days())));
    } else if (++depth > MOST_DEPTH) {
      throw new UnusableInputException(
          "The query is too deep: its brackets pass the limit of %d levels at position %d."
              .formatted(MOST_DEPTH, position));
    }
    Query inner = query();
    require(")", "&, |, - or )");
    depth--;
    return inner;
  }

  /** A segment as the uniques table spells it, which is as a query does. */
  private String segment() {
    String name = peek(WORD);
    if (!SEGMENTS.contains(name)) {
      throw expected(
          String.join(", ", SEGMENTS) + " or (",
          name.isEmpty() ? "" : Spelling.hint(name, SEGMENTS));
    }
    position += name.length();
    if (!take("(")) {
      return name;
    }
    require("\"", "a campaign in double quotes");
    int start = position;
    for (; !text.startsWith("\"", position); position++) {
      if (position == text.length()) {
        throw expected("a closing \"");
      } else if (text.charAt(position) == '\\') {
        position++;
        if (!text.startsWith("\"", position) && !text.startsWith("\\", position)) {
          throw expected("\" or \\ after the backslash");
        }
      }
    }
    String campaign = text.substring(start, position++);
    require(")", ")");
    return name + "(\"" + campaign + "\")";
  }

  private Range<Long> days() {
    if (!take("[")) {
      return Range.all();
    }
    LocalDate first = day(LocalDate.MIN);
    boolean isRange = take("..");
    LocalDate last = isRange ? day(first) : first;
    require("]", isRange ? "]" : ".. or ]");
    // Open above, so that neighbouring ranges become one.
    return Range.closedOpen(first.toEpochDay(), last.toEpochDay() + 1);
  }

  private LocalDate day(LocalDate earliest) {
    String written = peek(DAY);
    try {
      LocalDate day = LocalDate.parse(written);
      if (day.isBefore(earliest)) {
        throw expected("a day on or after " + earliest);
      }
      position += written.length();
      return day;
    } catch (DateTimeParseException e) {
      throw expected("a day such as 2026-03-01");
    }
  }

  private void require(String symbol, String description) {
    if (!take(symbol)) {
      throw expected(description);
    }
  }

  private boolean take(String symbol) {
    skipSpace();
    boolean isThere = text.startsWith(symbol, position);
    position += isThere ? symbol.length() : 0;
    return isThere;
  }

  private String peek(Pattern pattern) {
    skipSpace();
    return lookAt(pattern);
  }

  private String lookAt(Pattern pattern) {
    Matcher next = pattern.matcher(text).region(position, text.length());
    return next.lookingAt() ? next.group() : "";
  }

  private void skipSpace() {
    while (position < text.length() && CharMatcher.whitespace().matches(text.charAt(position))) {
      position++;
    }
  }

  private UnusableInputException expected(String what) {
    return expected(what, "");
  }

  private UnusableInputException expected(String what, String hint) {
    return new UnusableInputException(
        "The query is wrong at position %d: expected %s, but found %s.%s"
            .formatted(
                text.codePointCount(0, position) + 1,
                what,
                position == text.length() ? "the end" : "'" + lookAt(SHOWN) + "'",
                hint));
  }
}
