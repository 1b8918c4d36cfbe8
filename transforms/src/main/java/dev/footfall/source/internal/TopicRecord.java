package dev.footfall.source.internal;

import java.nio.charset.Charset;

/**
 * The value of a topic's record.
 *
 * @param line its offset
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record TopicRecord(long line, byte[] bytes, Charset charset) implements RawRow {
  /** The check of a topic's text, for {@link #decoded}. */
  public static TextCheck textCheck(SourceSettings settings, Notes notes) {
    return new TextCheck("A record", settings.textEncoding(), notes::warn);
  }

  @Override
  public String text() {
    return Text.shown(Text.ofWhole(bytes, charset));
  }

  /** The record as text, or a {@link BadRowException} if it does not decode. */
  public RawRow decoded(TextCheck check) {
    String text = Text.ofWhole(bytes, charset);
    BadRowException fault = check.faultOf(text, line);
    if (fault != null) {
      throw fault;
    }
    return new TextRow(line, check.asAllowed(text));
  }
}
