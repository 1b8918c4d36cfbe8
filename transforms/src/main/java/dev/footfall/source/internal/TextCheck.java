package dev.footfall.source.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.footfall.source.UnusableInputException;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds the rows of one file whose text did not decode, and tells from them a wrong encoding. */
public final class TextCheck {
  private final String file;
  private final Encoding encoding;
  private final Consumer<String> warn;
  private @Nullable Evidence evidence;
  private long goodRows;
  private long badRows;
  private long firstBadLine;

  public TextCheck(String file, Encoding encoding, Consumer<String> warn) {
    this.file = file;
    this.encoding = encoding;
    this.warn = warn;
  }

  /** For a part of a file, which leaves the verdict to the whole. */
  public void reportTo(@Nullable Evidence ofPart) {
    evidence = ofPart;
  }

  /** The text, with U+FFFD at each damage if that is allowed. */
  public String asAllowed(String text) {
    if (!encoding.allowDamaged() || !Text.isDamaged(text)) {
      return text;
    }
    warn.accept(
        "%s has text that is not %s. By --allowDamaged, U+FFFD stands in its place."
            .formatted(file, encoding.charset()));
    return Text.replaceDamage(text, Text.REPLACEMENT);
  }

  /** Counts a row by its text, and gives its fault if it has one. */
  public @Nullable BadRowException faultOf(String text, long line) {
    if (encoding.allowDamaged() || isAscii(text)) {
      return null;
    } else if (!Text.isDamaged(text)) {
      goodRows++;
      return null;
    }
    firstBadLine = badRows++ == 0 ? line : firstBadLine;
    return new BadRowException(
        RejectReason.BAD_TEXT, "the text is not " + encoding.charset() + " (see --encoding)");
  }

  /** At the end of the file, refuses it if most of its text beyond ASCII did not decode. */
  public void finish() {
    if (evidence != null) {
      evidence.add("good text", goodRows - badRows);
      evidence.require("good text", 0);
    } else if (badRows > goodRows) {
      throw new UnusableInputException(
          String.format(
              Locale.ROOT,
              "%s is not in %s: the text on line %d does not decode%s. Name its encoding, as in --encoding=%s.",
              file,
              encoding.charset(),
              firstBadLine,
              badRows > 1 ? ", nor that of " + (badRows - 1) + " more of its rows" : "",
              encoding.charset().equals(UTF_8) ? "windows-1252" : UTF_8));
    }
  }

  public static boolean isAscii(String text) {
    // Java encodes many characters at a time. Half a surrogate pair gives one byte, as ASCII does.
    return text.getBytes(UTF_8).length == text.length() && text.indexOf(Text.DAMAGE) < 0;
  }

  /** One value as it may be used, or a {@link BadRowException}. */
  public String passed(String value, long line) {
    if (!Text.isDamaged(value)) {
      return value;
    }
    BadRowException fault = faultOf(value, line);
    if (fault != null) {
      throw fault;
    }
    return asAllowed(value);
  }
}
