package dev.footfall.tabular.internal;

import dev.footfall.codec.Encoder;
import dev.footfall.source.internal.Text;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The whole lines in some bytes from the middle of a file, read as they are asked for. */
final class RawLines {
  private final InputStream in;
  private final Charset charset;
  private final List<Line> lines = new ArrayList<>();
  private long position;
  private int next;

  private record Line(long start, String text) {}

  /** The stream begins at an offset of the file, and stays the caller's to close. */
  RawLines(InputStream stream, long offset, Charset charset) throws IOException {
    this.in = new BufferedInputStream(stream);
    this.charset = charset;
    this.position = offset;
    this.next = in.read();
    read(); // The first may have begun earlier.
  }

  /** Where a line, counted from 0, starts in the file; empty if the bytes end before it does. */
  OptionalLong startOf(int number) {
    return text(number) == null ? OptionalLong.empty() : OptionalLong.of(lines.get(number).start());
  }

  @Nullable String text(int number) {
    try {
      while (lines.size() <= number) {
        Line line = read();
        if (line == null) {
          return null;
        }
        lines.add(line);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return lines.get(number).text();
  }

  private @Nullable Line read() throws IOException {
    long start = position;
    Encoder bytes = new Encoder();
    while (next >= 0) {
      int current = next;
      next = in.read();
      position++;
      if (current == '\n' || (current == '\r' && next != '\n')) {
        String text = Text.of(bytes.array(), 0, bytes.size(), charset);
        return new Line(start, TextLines.withoutMark(text));
      } else if (current != '\r') {
        bytes.writeByte(current);
      }
    }
    return null;
  }
}
