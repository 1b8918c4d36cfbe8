package dev.footfall.adobe.internal;

import java.util.ArrayList;
import java.util.List;

/** Splits Adobe's lists, in which a caret protects the next character. */
final class Carets {
  private Carets() {}

  /** The parts between unprotected delimiters, with their carets still in. */
  static List<String> split(String text, char delimiter) {
    List<String> parts = new ArrayList<>();
    for (int start = 0, end; start <= text.length(); start = end + 1) {
      end = find(text, delimiter, start);
      parts.add(text.substring(start, end));
    }
    return parts;
  }

  /** Where the part that starts at an offset ends: at an unprotected delimiter, or the end. */
  static int find(String text, char delimiter, int start) {
    for (int at = text.indexOf(delimiter, start); at >= 0; at = text.indexOf(delimiter, at + 1)) {
      int carets = 0;
      while (at - carets > start && text.charAt(at - carets - 1) == '^') {
        carets++;
      }
      if (carets % 2 == 0) {
        return at;
      }
    }
    return text.length();
  }

  /** The text without its protecting carets. */
  static String remove(String text) {
    return text.indexOf('^') < 0 ? text : text.replaceAll("(?s)\\^(.)", "$1");
  }
}
