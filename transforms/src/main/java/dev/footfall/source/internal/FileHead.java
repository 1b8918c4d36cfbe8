package dev.footfall.source.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.ByteStreams;
import dev.footfall.storage.internal.InputFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The start of a file, by which formats know their own. It is read once, when first asked for. */
public final class FileHead {
  private static final int BYTES = 1 << 20;

  private final InputFile file;
  private byte @Nullable [] bytes;

  public FileHead(InputFile file) {
    this.file = file;
  }

  public InputFile file() {
    return file;
  }

  /** Up to a megabyte, unpacked if the file is gzipped. */
  public byte[] bytes() throws IOException {
    if (bytes == null) {
      ByteArrayOutputStream start = new ByteArrayOutputStream();
      try (FileBytes in = new FileBytes(file, count -> {})) {
        try {
          ByteStreams.limit(in.decompressed(), BYTES).transferTo(start);
        } catch (IOException damaged) {
          // What came before the damage tells the format, and its reader will refuse the file.
        }
      }
      bytes = start.toByteArray();
    }
    return bytes;
  }

  /** The lines of {@link #bytes}, of which the last may be cut short. */
  public Stream<String> lines() throws IOException {
    return Text.ofWhole(bytes(), UTF_8).lines();
  }
}
