package dev.footfall.source.internal;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.TreeSet;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Compares the spellings of names, and puts names into messages. */
public final class Spelling {
  private Spelling() {}

  /** A name's letters and digits in lower case, which its spellings share. */
  public static String essence(String name) {
    StringBuilder kept = new StringBuilder(name.length());
    name.codePoints()
        .filter(Character::isLetterOrDigit)
        .forEach(letter -> kept.appendCodePoint(Character.toLowerCase(letter)));
    return kept.toString();
  }

  /** The first few of some names, and how many more there are. */
  public static String few(List<String> names) {
    int shown = Math.min(names.size(), 3);
    String more = names.size() > shown ? " and " + (names.size() - shown) + " more" : "";
    return String.join(", ", names.subList(0, shown)) + more;
  }

  /** " Did you mean X?" with its leading space, or nothing if no known name is close. */
  public static String hint(String typed, Collection<String> known) {
    String wanted = typed.toLowerCase(Locale.ROOT);
    LevenshteinDistance distance = new LevenshteinDistance(Math.max(2, typed.length() / 3));
    String best = null;
    int least = Integer.MAX_VALUE;
    for (String name : new TreeSet<>(known)) {
      int edits = distance.apply(wanted, name.toLowerCase(Locale.ROOT));
      if (edits >= 0 && edits < least) {
        best = name;
        least = edits;
      }
    }
    return best == null ? "" : " Did you mean " + best + "?";
  }
}
