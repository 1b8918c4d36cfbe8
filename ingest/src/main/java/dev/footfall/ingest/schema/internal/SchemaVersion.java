package dev.footfall.ingest.schema.internal;

import static java.util.Objects.requireNonNullElse;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A version such as {@code 1} or {@code 1.2}. */
public record SchemaVersion(int major, int minor) implements Comparable<SchemaVersion> {
  private static final Pattern NUMBERS =
      Pattern.compile(
          "(?i)(?:^v?|.*;\\s*version\\s*=\\s*\"?)(\\d{1,9})(?:\\.(\\d{1,9}))?(?:[.;\"\\s].*)?");
  private static final int LONGEST = 256;

  /** Reads a version, alone or as a content type's parameter. Null if there is none. */
  public static @Nullable SchemaVersion parse(@Nullable String text) {
    if (text == null || text.length() > LONGEST) {
      return null;
    }
    Matcher numbers = NUMBERS.matcher(text);
    return numbers.matches()
        ? new SchemaVersion(
            Integer.parseInt(numbers.group(1)),
            Integer.parseInt(requireNonNullElse(numbers.group(2), "0")))
        : null;
  }

  @Override
  public int compareTo(SchemaVersion other) {
    return major == other.major
        ? Integer.compare(minor, other.minor)
        : Integer.compare(major, other.major);
  }

  @Override
  public String toString() {
    return major + "." + minor;
  }
}
