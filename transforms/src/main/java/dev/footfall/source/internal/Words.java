package dev.footfall.source.internal;

import com.google.common.base.Splitter;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A few words, in any letter case. Most other text is told from them by its length alone. */
public final class Words {
  private final String[][] byLength;

  /** From the words, with commas between. */
  public Words(String list) {
    String[] words = Splitter.on(',').splitToStream(list).toArray(String[]::new);
    byLength = new String[Arrays.stream(words).mapToInt(String::length).max().orElse(0) + 1][];
    Arrays.setAll(
        byLength,
        length ->
            Arrays.stream(words).filter(word -> word.length() == length).toArray(String[]::new));
  }

  public boolean has(@Nullable String text) {
    return text != null
        && text.length() < byLength.length
        && isAmong(text, byLength[text.length()]);
  }

  private static boolean isAmong(String text, String[] words) {
    for (String word : words) {
      // Most text differs in its first letter, whose case is one bit in ASCII.
      char first = text.charAt(0);
      if ((first >= 0x80 || (first | ' ') == (word.charAt(0) | ' '))
          && word.equalsIgnoreCase(text)) {
        return true;
      }
    }
    return false;
  }
}
