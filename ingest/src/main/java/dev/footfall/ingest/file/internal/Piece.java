package dev.footfall.ingest.file.internal;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.ByteStreams;
import dev.footfall.batch.internal.Progress;
import dev.footfall.ingest.internal.DeadLetters;
import dev.footfall.ingest.message.internal.Message;
import dev.footfall.ingest.message.internal.Syntax;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.FileBytes;
import dev.footfall.source.internal.InputFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.commons.io.input.ReaderInputStream;

/**
 * A file, or a range of its lines, that one task reads.
 *
 * @param from its first stored byte
 * @param to the stored byte after its last
 * @param firstLine the number of the line at {@code from}
 * @param isLines whether it is known to be plain JSON Lines
 */
record Piece(InputFile file, long from, long to, long firstLine, boolean isLines)
    implements Serializable {
  static final int HEAD_BYTES = 1 << 12;

  private static final int BUFFER_BYTES = 1 << 18;

  /** An array of objects, an empty one, or an object that goes on over indented lines. */
  private static final Pattern DOCUMENTS =
      Pattern.compile(
          "\\s*+(?:\\[\\s*+(?:\\{|\\]\\s*+\\z)|\\{\\s*?\\n\\s*+\"|\\{[^\\n]*[,{\\[]\\r?\\n[ \\t]++\")");

  /** A byte order mark, and then ASCII or nothing. */
  private static final Pattern WIDE =
      Pattern.compile("(?s)\\xFF\\xFE(?:.\\x00|\\z)|\\xFE\\xFF(?:\\x00|\\z)");

  /** Zip, Zstandard, bzip2, xz and tar. */
  private static final Pattern PACKED =
      Pattern.compile("(?s)PK\\x03\\x04|\\x28\\xB5\\x2F\\xFD|BZh\\d1AY|\\xFD7zXZ|.{256}\\x00ustar");

  /** How a file's messages are set apart. */
  enum Framing {
    LINES,
    DOCUMENTS,
    UTF_16,
    GZIP,
    PACKED,
    SMILE,
    DEAD_LETTERS;

    static Framing of(byte[] head, Syntax syntax) {
      String text = new String(head, StandardCharsets.ISO_8859_1);
      if (text.startsWith("\037\213")) {
        return GZIP;
      } else if (text.startsWith("PAR1")) {
        return DEAD_LETTERS;
      } else if (head.length > 0 && syntax.isSmile(head)) {
        return SMILE;
      } else if (WIDE.matcher(text).lookingAt()) {
        return UTF_16;
      } else if (Piece.PACKED.matcher(text).lookingAt()) {
        return PACKED;
      }
      return Piece.DOCUMENTS.matcher(text.replaceFirst("^\357\273\277", "")).lookingAt()
          ? DOCUMENTS
          : LINES;
    }
  }

  void read(Syntax syntax, long arrivalMillis, IOConsumer<Message> sink) throws IOException {
    try (InputStream stored = file.open()) {
      stored.skipNBytes(from);
      InputStream range = new Counted(ByteStreams.limit(stored, to - from));
      Frames frames = new Frames(file.path(), arrivalMillis, sink);
      if (isLines) {
        readLines(range, frames);
      } else {
        read(range, syntax, frames, sink);
      }
    }
  }

  private void read(InputStream bytes, Syntax syntax, Frames frames, IOConsumer<Message> sink)
      throws IOException {
    InputStream in = IOUtils.buffer(bytes, BUFFER_BYTES);
    in.mark(HEAD_BYTES);
    Framing framing = Framing.of(in.readNBytes(HEAD_BYTES), syntax);
    in.reset();
    switch (framing) {
      case LINES -> readLines(in, frames);
      case DOCUMENTS ->
          new JsonDocuments(frames).read(BOMInputStream.builder().setInputStream(in).get());
      case SMILE -> new SmileDocuments(file.path(), in, frames).read();
      case DEAD_LETTERS -> DeadLetters.read(file.path(), sink);
      case UTF_16 ->
          read(
              new Decoded(
                  () ->
                      ReaderInputStream.builder()
                          .setReader(new InputStreamReader(in, UTF_16.newDecoder()))
                          .setCharset(UTF_8)
                          .get()),
              syntax,
              frames,
              sink);
      case PACKED ->
          throw new UnusableInputException(
              file.path() + " is an archive, or is not compressed with gzip. Unpack it.");
      case GZIP -> read(new Decoded(() -> FileBytes.decompress(in)), syntax, frames, sink);
    }
  }

  private void readLines(InputStream in, Frames frames) throws IOException {
    byte[] buffer = new byte[BUFFER_BYTES];
    long line = firstLine;
    for (int count; (count = in.read(buffer)) >= 0; ) {
      for (int at = 0, end; at < count; at = end + 1) {
        end = Newlines.find(buffer, at, count);
        frames.add(buffer, at, end);
        if (end < count) {
          frames.endText(line++);
        }
      }
    }
    frames.endText(line);
  }

  /** Reports progress, and sets a failure of the disk or server apart from damage in the file. */
  private final class Counted extends ProxyInputStream {
    private long left = to - from;

    Counted(InputStream in) {
      super(in);
    }

    @Override
    protected void afterRead(int count) {
      if (count < 0 && left > 0) {
        throw new UnusableInputException(
            file.path()
                + " became shorter while it was read. Run the command again once it is complete.");
      }
      left -= Math.max(count, 0);
      Progress.BYTES_READ.add(Math.max(count, 0));
    }

    @Override
    protected void handleIOException(IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A stream whose every failure is damage in the file. */
  private final class Decoded extends ProxyInputStream {
    Decoded(IOSupplier<InputStream> opener) {
      super(InputStream.nullInputStream());
      try {
        in = opener.get();
      } catch (IOException e) {
        handleIOException(e);
      }
    }

    @Override
    protected void handleIOException(IOException e) {
      throw new UnusableInputException(
          file.path() + " is damaged or cut short. Fetch or export it again.", e);
    }
  }
}
