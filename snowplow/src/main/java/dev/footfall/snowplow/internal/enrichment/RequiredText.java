package dev.footfall.snowplow.internal.enrichment;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Words that any match of a regular expression must contain, as a quick test before the pattern is
 * run. It never rules out a text that matches: syntax that it does not know requires nothing.
 */
final class RequiredText {
  private static final RequiredText NOTHING = new RequiredText("", List.of(), false);
  private static final Pattern UNKNOWN_SYNTAX =
      Pattern.compile("\\\\[^dDsSwWbB\\W]|\\(\\?[^:=!]|\\[\\^?]|\\[[^]]*\\[");
  private static final Pattern ESCAPED_MARK = Pattern.compile("\\\\\\W");
  private static final Pattern EITHER_CASE = Pattern.compile("(?i)([a-z])\\1]");

  /** In lower case, and of two characters or more; empty if this is made of parts. */
  final String word;

  final List<RequiredText> parts;
  final boolean needsOnlyOne;

  private RequiredText(String word, List<RequiredText> parts, boolean needsOnlyOne) {
    this.word = word;
    this.parts = parts;
    this.needsOnlyOne = needsOnlyOne;
  }

  /** For a pattern that compiles. */
  static RequiredText of(String regex) {
    boolean isKnown = !UNKNOWN_SYNTAX.matcher(ESCAPED_MARK.matcher(regex).replaceAll("x")).find();
    return isKnown ? new Reader(regex).alternatives() : NOTHING;
  }

  private static RequiredText combine(List<RequiredText> parts, boolean needsOnlyOne) {
    return parts.size() == 1 ? parts.get(0) : new RequiredText("", parts, needsOnlyOne);
  }

  private static final class Reader {
    private final String regex;
    private int at;

    Reader(String regex) {
      this.regex = regex;
    }

    RequiredText alternatives() {
      List<RequiredText> choices = new ArrayList<>(List.of(sequence()));
      while (take("|")) {
        choices.add(sequence());
      }
      return combine(choices, true);
    }

    private RequiredText sequence() {
      List<RequiredText> parts = new ArrayList<>();
      StringBuilder word = new StringBuilder();
      while (at < regex.length() && "|)".indexOf(regex.charAt(at)) < 0) {
        RequiredText group = take("(") ? group() : null;
        int letter = group == null ? atom() : -1;
        int start = at;
        boolean isOptional = skipQuantifier();
        if (letter >= 0 && !isOptional) {
          word.append((char) letter);
        }
        if (letter < 0 || at > start) {
          end(word, parts);
        }
        if (group != null && !isOptional) {
          parts.add(group);
        }
      }
      end(word, parts);
      // Long words are the rarest, so they settle the test soonest.
      parts.sort(Comparator.comparingInt(part -> -part.word.length()));
      return combine(parts, false);
    }

    private RequiredText group() {
      boolean looksAround = take("?=") || take("?!");
      at += regex.startsWith("?:", at) ? 2 : 0;
      RequiredText inside = alternatives();
      at++;
      return looksAround ? NOTHING : inside;
    }

    /** The one character that the next atom matches, or -1 if it is not so simple. */
    private int atom() {
      char next = regex.charAt(at++);
      if (next == '\\') {
        char escaped = regex.charAt(at++);
        return Character.isLetter(escaped) ? -1 : escaped;
      } else if (next == '[') {
        int start = at;
        while (!take("]")) {
          at += regex.charAt(at) == '\\' ? 2 : 1;
        }
        // The slowest patterns, for robots, spell their words as [Bb][Oo][Tt].
        return EITHER_CASE.matcher(regex).region(start, at).matches() ? regex.charAt(start) : -1;
      } else if (next == '{') {
        at = regex.indexOf('}', at) + 1;
      }
      return ".^${".indexOf(next) >= 0 || next > 127 ? -1 : next;
    }

    /** Passes over any quantifiers, and says whether they allow no occurrence at all. */
    private boolean skipQuantifier() {
      boolean isOptional = false;
      while (at < regex.length() && "?*+{".indexOf(regex.charAt(at)) >= 0) {
        isOptional |=
            !regex.startsWith("+", at)
                && (!regex.startsWith("{", at) || regex.startsWith("{0", at));
        at = regex.charAt(at) == '{' ? regex.indexOf('}', at) + 1 : at + 1;
      }
      return isOptional;
    }

    private static void end(StringBuilder word, List<RequiredText> parts) {
      if (word.length() >= 2) {
        parts.add(new RequiredText(Ascii.toLowerCase(word), List.of(), false));
      }
      word.setLength(0);
    }

    private boolean take(String text) {
      boolean isNext = regex.startsWith(text, at);
      at += isNext ? text.length() : 0;
      return isNext;
    }
  }
}
