package dev.footfall.snowplow.internal.enrichment;

import com.google.common.base.Ascii;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.ArrayUtils;

/**
 * Says which of many patterns may match a text. It starts from the words that the text has, so the
 * patterns that need other words cost nothing. Safe to share.
 */
final class PatternIndex {
  private static final int SLOTS = 1 << 14;
  private static final int SHORTEST_WORD = 2;
  private static final int LETTERS_HASHED = 3;

  /** The words, each in the slot of its first letters. */
  private final Word[][] words = new Word[SLOTS][];

  /** For each part of a {@link RequiredText}, the part that holds it, or else ~ its pattern. */
  private final IntArrayList holders = new IntArrayList();

  /** For each part, how many of its own must be found. */
  private final IntArrayList needed = new IntArrayList();

  private final BitSet always = new BitSet();

  private record Word(String text, IntArrayList parts) {}

  /** For patterns that compile. */
  PatternIndex(List<String> patterns) {
    Arrays.fill(words, new Word[0]);
    Map<String, Word> byText = new HashMap<>();
    IntArrayList needNothing = new IntArrayList();
    for (int pattern = 0; pattern < patterns.size(); pattern++) {
      add(RequiredText.of(patterns.get(pattern)), ~pattern, byText, needNothing);
    }
    for (Word word : byText.values()) {
      int slot = slotOf(word.text(), 0, Math.min(LETTERS_HASHED, word.text().length()));
      words[slot] = ArrayUtils.add(words[slot], word);
    }
    needNothing.forEach(part -> found(part, needed.elements(), always));
  }

  /** The places of the patterns whose required text is there, in any letter case. */
  BitSet candidates(String text) {
    String folded = Ascii.toLowerCase(text);
    int[] missing = needed.toIntArray();
    BitSet patterns = (BitSet) always.clone();
    for (int at = 0; at < folded.length(); at++) {
      for (int letters = SHORTEST_WORD;
          letters <= Math.min(LETTERS_HASHED, folded.length() - at);
          letters++) {
        for (Word word : words[slotOf(folded, at, letters)]) {
          if (folded.startsWith(word.text(), at)) {
            for (int i = 0; i < word.parts().size(); i++) {
              found(word.parts().getInt(i), missing, patterns);
            }
          }
        }
      }
    }
    return patterns;
  }

  private void add(
      RequiredText required, int holder, Map<String, Word> byText, IntArrayList needNothing) {
    int part = holders.size();
    holders.add(holder);
    needed.add(required.needsOnlyOne ? 1 : Math.max(1, required.parts.size()));
    if (!required.word.isEmpty()) {
      byText
          .computeIfAbsent(required.word, text -> new Word(text, new IntArrayList()))
          .parts()
          .add(part);
    } else if (required.parts.isEmpty()) {
      needNothing.add(part);
    }
    required.parts.forEach(inner -> add(inner, part, byText, needNothing));
  }

  /** A count passes zero once, so a word that is found twice is not taken for two. */
  private void found(int part, int[] missing, BitSet patterns) {
    if (--missing[part] == 0) {
      int holder = holders.getInt(part);
      if (holder < 0) {
        patterns.set(~holder);
      } else {
        found(holder, missing, patterns);
      }
    }
  }

  private static int slotOf(String text, int start, int letters) {
    int hash = 0;
    for (int at = start; at < start + letters; at++) {
      hash = 31 * hash + text.charAt(at);
    }
    return HashCommon.mix(hash) & (SLOTS - 1);
  }
}
