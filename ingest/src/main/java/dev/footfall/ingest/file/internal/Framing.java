package dev.footfall.ingest.file.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.footfall.ingest.message.internal.Syntax;
import java.util.regex.Pattern;

/** How a file's messages are set apart. */
enum Framing {
  LINES,
  DOCUMENTS,
  UTF_16,
  GZIP,
  PACKED,
  SMILE,
  DEAD_LETTERS;

  static final int HEAD_BYTES = 1 << 16;

  /**
   * An array of objects, an empty one, an object that goes on over indented lines, or objects with
   * no line feed between.
   */
  private static final Pattern NOT_LINES =
      Pattern.compile(
          "\\s*+(?:\\[\\s*+(?:\\{|\\]\\s*+\\z)|\\{\\s*?\\n\\s*+\"|\\{[^\\n]*(?:[,{\\[]\\r?\\n[ \\t]++\"|\\}\\r?\\{\"))");

  /** A byte order mark, and then ASCII or nothing. */
  private static final Pattern WIDE =
      Pattern.compile("(?s)\\xFF\\xFE(?:.\\x00|\\z)|\\xFE\\xFF(?:\\x00|\\z)");

  /** Zip, Zstandard, bzip2, xz and tar. */
  private static final Pattern ARCHIVE =
      Pattern.compile("(?s)PK\\x03\\x04|\\x28\\xB5\\x2F\\xFD|BZh\\d1AY|\\xFD7zXZ|.{256}\\x00ustar");

  static Framing of(byte[] head, Syntax syntax) {
    String text = new String(head, ISO_8859_1);
    if (text.startsWith("\037\213")) {
      return GZIP;
    } else if (text.startsWith("PAR1")) {
      return DEAD_LETTERS;
    } else if (head.length > 0 && syntax.isSmile(head)) {
      return SMILE;
    } else if (WIDE.matcher(text).lookingAt()) {
      return UTF_16;
    } else if (ARCHIVE.matcher(text).lookingAt()) {
      return PACKED;
    }
    return NOT_LINES.matcher(text.replaceFirst("^\357\273\277", "")).lookingAt()
        ? DOCUMENTS
        : LINES;
  }
}
