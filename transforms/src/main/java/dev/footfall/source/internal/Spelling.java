package dev.footfall.source.internal;

import java.util.Collection;
import java.util.Locale;
import java.util.TreeSet;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Suggests what a mistyped name was meant to be. */
public final class Spelling {
  private Spelling() {}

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
