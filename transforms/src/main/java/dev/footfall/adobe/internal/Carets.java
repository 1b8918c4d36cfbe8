package dev.footfall.adobe.internal;

import java.util.ArrayList;
import java.util.List;

/** Splits Adobe's lists, in which a caret protects the next character. */
final class Carets {
  private Carets() {}

  /** The parts between unprotected delimiters, with their carets still in. */
  static List<String> split(String text, char delimiter) {
    List<String> parts = new ArrayList<>();
    int start = 0;
    int at = 0;
    while (at < text.length()) {
      if (text.charAt(at) == delimiter) {
        parts.add(text.substring(start, at));
        start = at + 1;
      }
      at += text.charAt(at) == '^' ? 2 : 1;
    }
    parts.add(text.substring(start));
    return parts;
  }

  /** The text without its protecting carets. */
  static String remove(String text) {
    return text.indexOf('^') < 0 ? text : text.replaceAll("(?s)\\^(.)", "$1");
  }
}
