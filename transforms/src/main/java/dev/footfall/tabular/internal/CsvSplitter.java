package dev.footfall.tabular.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Splits lines into fields by RFC 4180. CSV libraries stop at a stray quote or run on to the next
 * one; this says so instead, which lets the caller reject one line and read those after it.
 */
final class CsvSplitter {
  private static final char QUOTE = '"';

  private static final int MOST_FORESEEN = 2_000;

  private final char separator;

  /** Of the rows so far, so that the next row's list need not grow. */
  private int widest;

  CsvSplitter(char separator) {
    this.separator = separator;
  }

  char separator() {
    return separator;
  }

  /**
   * The fields of the record that starts on a line, without the space around unquoted ones.
   *
   * @param more gives the next line when a quoted field runs on, or null to give up
   * @return null if a quote is never closed
   */
  @Nullable List<String> split(String first, Supplier<@Nullable String> more) {
    List<String> fields = new ArrayList<>(widest);
    String line = first;
    int at = 0;
    while (at <= line.length()) {
      int start = skipSpaces(line, at);
      if (start == line.length() || line.charAt(start) != QUOTE) {
        at = addUnquoted(line, start, fields);
        continue;
      }
      StringBuilder value = new StringBuilder();
      boolean ranOn = false;
      int end = appendQuoted(line, start + 1, value);
      while (end < 0) {
        line = more.get();
        if (line == null) {
          return null;
        }
        ranOn = true;
        end = appendQuoted(line, 0, value.append('\n'));
      }
      end = skipSpaces(line, end);
      if (end == line.length() || line.charAt(end) == separator) {
        fields.add(value.toString());
        at = end + 1;
      } else if (ranOn) {
        return null;
      } else {
        // Text such as "Best" shoes, from a writer that never quotes.
        at = addUnquoted(line, start, fields);
      }
    }
    widest = Math.min(Math.max(widest, fields.size()), MOST_FORESEEN);
    return fields;
  }

  /** How many fields there are up to the last that is filled. */
  static int filledWidth(List<String> fields) {
    int width = fields.size();
    while (width > 0 && fields.get(width - 1).isBlank()) {
      width--;
    }
    return width;
  }

  /** Returns where the next field starts. */
  private int addUnquoted(String line, int start, List<String> fields) {
    if (start == line.length() || line.charAt(start) == separator) {
      fields.add("");
      return start + 1;
    }
    int found = line.indexOf(separator, start);
    int end = found < 0 ? line.length() : found;
    String field = line.substring(start, end);
    fields.add(Values.isVisible(line.charAt(end - 1)) ? field : field.stripTrailing());
    return end + 1;
  }

  /** Returns the position after the closing quote, or -1 if the line ends first. */
  private static int appendQuoted(String line, int start, StringBuilder value) {
    int at = start;
    for (int quote = line.indexOf(QUOTE, at); quote >= 0; quote = line.indexOf(QUOTE, at)) {
      value.append(line, at, quote);
      if (quote + 1 == line.length() || line.charAt(quote + 1) != QUOTE) {
        return quote + 1;
      }
      value.append(QUOTE);
      at = quote + 2;
    }
    value.append(line, at, line.length());
    return -1;
  }

  private int skipSpaces(String line, int start) {
    int at = start;
    while (at < line.length() && line.charAt(at) == ' ' && separator != ' ') {
      at++;
    }
    return at;
  }
}
