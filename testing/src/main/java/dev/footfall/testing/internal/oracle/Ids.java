package dev.footfall.testing.internal.oracle;

import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells ids from what trackers write when they have none. */
final class Ids {
  private static final Set<String> PLACEHOLDERS =
      Set.of(
          "undefined",
          "null",
          "none",
          "nil",
          "nan",
          "n/a",
          "(not set)",
          "[object object]",
          "00000000-0000-0000-0000-000000000000");
  private static final Set<String> NO_USER =
      Set.of("0", "-1", "anonymous", "guest", "unknown", "true", "false");

  private Ids() {}

  static @Nullable String of(@Nullable String text) {
    return unless(PLACEHOLDERS, text);
  }

  static @Nullable String ofUser(@Nullable String text) {
    return unless(NO_USER, of(text));
  }

  /** The text, or null if it is one of the words in any letter case. */
  static @Nullable String unless(Set<String> words, @Nullable String text) {
    return text == null || words.contains(text.toLowerCase(Locale.ROOT)) ? null : text;
  }
}
