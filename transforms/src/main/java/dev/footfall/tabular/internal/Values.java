package dev.footfall.tabular.internal;

import com.google.common.base.Strings;
import dev.footfall.source.internal.Words;
import java.math.BigDecimal;
import java.text.Normalizer;
import org.jspecify.annotations.Nullable;

/** The text of a cell, which Parquet may give as a number, a flag or a time. */
public final class Values {
  private static final char FIRST_COMBINING_MARK = 0x300;

  /** What databases and scripts write for no value. */
  private static final Words NO_VALUE = new Words("null,undefined,nan,n/a");

  private Values() {}

  /** The value as written; null if there is none. */
  public static @Nullable String text(@Nullable Object value) {
    if (value == null || value instanceof String) {
      return (String) value;
    }
    return value instanceof BigDecimal number ? number.toPlainString() : value.toString();
  }

  /** The value without the space around it; null if nothing is left. */
  static @Nullable String stripped(@Nullable Object value) {
    // Most of a row's slots are empty, and the compiler inlines only short methods.
    return value == null ? null : withoutSpace(text(value));
  }

  private static @Nullable String withoutSpace(@Nullable String text) {
    if (text == null || text.isEmpty()) {
      return null;
    }
    boolean isTight = isVisible(text.charAt(0)) && isVisible(text.charAt(text.length() - 1));
    return isTight ? text : Strings.emptyToNull(text.strip());
  }

  /** Whether a character is surely no space, which this tells faster than Unicode's tables. */
  static boolean isVisible(char character) {
    return character > ' ' && character < 0x80;
  }

  /** As {@link #stripped}, for a column whose values are never the likes of {@code NULL}. */
  static @Nullable String word(@Nullable Object value) {
    String text = stripped(value);
    return NO_VALUE.has(text) ? null : text;
  }

  /** Joins accents to their letters, so that names that look alike are grouped together. */
  public static @Nullable String composed(@Nullable String name) {
    for (int i = 0; name != null && i < name.length(); i++) {
      if (name.charAt(i) >= FIRST_COMBINING_MARK) {
        return Normalizer.normalize(name, Normalizer.Form.NFC);
      }
    }
    return name;
  }
}
