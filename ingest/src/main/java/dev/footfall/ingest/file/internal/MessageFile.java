package dev.footfall.ingest.file.internal;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.ByteStreams;
import dev.footfall.ingest.internal.DeadLetters;
import dev.footfall.ingest.message.internal.Message;
import dev.footfall.ingest.message.internal.Syntax;
import dev.footfall.shuffle.internal.Progress;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.FileBytes;
import dev.footfall.storage.internal.InputFile;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;

/** One reading of a file's messages, however they are encoded and set apart. */
final class MessageFile {
  private static final int BUFFER_BYTES = 1 << 18;

  private final InputFile file;
  private final Syntax syntax;
  private final IOConsumer<Message> sink;
  private final Frames frames;
  private @Nullable Framing framing;
  private long position;

  MessageFile(InputFile file, Syntax syntax, long arrivalMillis, IOConsumer<Message> sink) {
    this.file = file;
    this.syntax = syntax;
    this.sink = sink;
    this.frames = new Frames(file.path(), arrivalMillis, sink);
  }

  /** Reads a range of stored bytes. Only one of plain JSON Lines may start after the first. */
  void read(long from, long to, long firstLine) throws IOException {
    try (InputStream stored = file.open()) {
      try {
        stored.skipNBytes(from);
      } catch (EOFException e) {
        throw file.changed();
      }
      InputStream range = new Counted(stored, to - from);
      if (from > 0) {
        readLines(range, firstLine);
      } else {
        read(range);
      }
    }
  }

  /** That of the bytes as they are stored, once a reading from the start has given a message. */
  @Nullable Framing framing() {
    return framing;
  }

  /** In plain JSON Lines, how many bytes there are up to the end of the latest message's line. */
  long position() {
    return position;
  }

  private void read(InputStream bytes) throws IOException {
    InputStream in = IOUtils.buffer(bytes, BUFFER_BYTES);
    in.mark(Framing.HEAD_BYTES);
    Framing found = Framing.of(in.readNBytes(Framing.HEAD_BYTES), syntax);
    in.reset();
    framing = framing == null ? found : framing;
    switch (found) {
      case LINES -> readLines(in, 1);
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
                          .get()));
      case PACKED ->
          throw new UnusableInputException(
              file.path() + " is an archive, or is not compressed with gzip. Unpack it.");
      case GZIP -> read(new Decoded(() -> FileBytes.decompress(in)));
    }
  }

  private void readLines(InputStream in, long firstLine) throws IOException {
    byte[] buffer = new byte[BUFFER_BYTES];
    long line = firstLine;
    for (int count; (count = in.read(buffer)) >= 0; ) {
      for (int at = 0, end; at < count; at = end + 1) {
        end = Newlines.find(buffer, at, count);
        frames.add(buffer, at, end);
        position += end - at;
        if (end < count) {
          position++;
          frames.endText(line++);
        }
      }
    }
    frames.endText(line);
  }

  /** Reports progress, and sets a failure of the disk or server apart from damage in the file. */
  private final class Counted extends ProxyInputStream {
    private long left;

    Counted(InputStream in, long length) {
      super(ByteStreams.limit(in, length));
      this.left = length;
    }

    @Override
    protected void afterRead(int count) {
      if (count < 0 && left > 0) {
        throw file.changed();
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
