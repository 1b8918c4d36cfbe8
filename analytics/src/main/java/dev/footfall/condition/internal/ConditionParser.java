package dev.footfall.condition.internal;

import dev.footfall.source.UnusableInputException;
import dev.footfall.trail.internal.Moment;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** Reads conditions, and refuses a malformed one by its step and character. */
final class ConditionParser {
  private static final int LONGEST_TEXT = 4_000;
  private static final String ENDS = "&|>";

  private final String name;
  private final String text;
  private int at;
  private int comparisons;

  /** From 1; 0 where there are no steps. */
  private int step;

  ConditionParser(String name, String text) {
    this.name = name;
    this.text = text;
    if (text.length() > LONGEST_TEXT) {
      throw new UnusableInputException(name + " is longer than 4,000 characters. Shorten it.");
    }
  }

  Condition condition() {
    Condition condition = groups();
    if (at < text.length()) {
      throw fault(at, "one condition has no steps. Put a value that holds > in double quotes.");
    }
    return condition;
  }

  List<Condition> steps() {
    List<Condition> steps = new ArrayList<>();
    do {
      if (++step > Moment.MOST_CONDITIONS) {
        throw fault(at, "a funnel has up to " + Moment.MOST_CONDITIONS + " steps.");
      }
      steps.add(groups());
    } while (skip('>'));
    return steps;
  }

  private Condition groups() {
    int start = at;
    List<List<Comparison>> groups = new ArrayList<>();
    do {
      List<Comparison> group = new ArrayList<>();
      do {
        group.add(comparison());
      } while (skip('&'));
      groups.add(group);
    } while (skip('|'));
    return new Condition(text.substring(start, at).strip(), groups);
  }

  private Comparison comparison() {
    skipSpace();
    int start = at;
    while (!isAtEnd() && text.charAt(at) != '=') {
      at++;
    }
    String written = text.substring(start, at);
    boolean isNegated = written.endsWith("!");
    String column = (isNegated ? StringUtils.chop(written) : written).strip();
    if (column.isEmpty() || !skip('=')) {
      throw fault(
          start,
          "expected COLUMN=VALUE, such as kind=conversion. Put a value that holds &, | or > in double quotes.");
    } else if (column.startsWith("(")) {
      throw fault(start, "conditions have no brackets. & binds tighter than |.");
    } else if (text.startsWith("=", at)) {
      throw fault(at, "write one =, or put a value that begins with = in double quotes.");
    } else if (++comparisons > Matching.MOST_COMPARISONS) {
      throw fault(start, "there may be " + Matching.MOST_COMPARISONS + " comparisons in all.");
    }
    return new Comparison(column, isNegated, parts(), place(start));
  }

  private List<String> parts() {
    skipSpace();
    List<String> parts = new ArrayList<>();
    StringBuilder part = new StringBuilder();
    int quoted = 0;
    while (!isAtEnd()) {
      if (skip('"')) {
        readQuoted(part);
        quoted = part.length();
      } else if (skip('*')) {
        parts.add(part.toString());
        part.setLength(0);
        quoted = 0;
      } else {
        part.append(text.charAt(at++));
      }
    }
    parts.add(part.substring(0, quoted) + part.substring(quoted).stripTrailing());
    return parts;
  }

  /** Within quotes every character is itself, and two quotes are one. */
  private void readQuoted(StringBuilder part) {
    int opening = at - 1;
    while (true) {
      int closing = text.indexOf('"', at);
      if (closing < 0) {
        throw fault(opening, "this quote is never closed.");
      }
      part.append(text, at, closing);
      at = closing + 1;
      if (!skip('"')) {
        return;
      }
      part.append('"');
    }
  }

  private boolean isAtEnd() {
    return at == text.length() || ENDS.indexOf(text.charAt(at)) >= 0;
  }

  private boolean skip(char expected) {
    boolean isThere = at < text.length() && text.charAt(at) == expected;
    at += isThere ? 1 : 0;
    return isThere;
  }

  private void skipSpace() {
    while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
      at++;
    }
  }

  private String place(int offset) {
    return "In " + name + (step == 0 ? "" : ", step " + step) + ", at position " + (offset + 1);
  }

  private UnusableInputException fault(int offset, String message) {
    return new UnusableInputException(place(offset) + ": " + message);
  }
}
