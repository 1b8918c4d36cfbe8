package dev.footfall.parquet.internal;

import com.google.common.io.ByteStreams;
import dev.footfall.storage.internal.ScratchFiles;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.NullInputStream;
import org.apache.commons.io.output.ProxyOutputStream;

/**
 * Room for a page. Most writers' are about a megabyte, but DuckDB's reach 100, and every column has
 * one open. So a large page lies in a scratch file that is mapped into memory, off the heap.
 */
final class PageBuffers {
  private static final int MOST_ON_THE_HEAP = 8 << 20;

  private PageBuffers() {}

  static boolean fitsTheHeap(int size) {
    return size <= MOST_ON_THE_HEAP;
  }

  /** The next bytes of a stream; {@link EOFException} if it has fewer. */
  static ByteBuffer read(InputStream in, int size) throws IOException {
    if (fitsTheHeap(size)) {
      byte[] bytes = new byte[size];
      ByteStreams.readFully(in, bytes);
      return ByteBuffer.wrap(bytes);
    }
    try (FileChannel scratch = ScratchFiles.open()) {
      OutputStream out =
          new ProxyOutputStream(Channels.newOutputStream(scratch)) {
            @Override
            protected void handleIOException(IOException e) {
              // A full disk is no damage in the file.
              throw new UncheckedIOException(e);
            }
          };
      if (IOUtils.copyLarge(in, out, 0, size, new byte[MOST_ON_THE_HEAP / 8]) < size) {
        throw new EOFException("a page is cut short");
      }
      return scratch.map(FileChannel.MapMode.READ_WRITE, 0, size);
    }
  }

  /** Room to write in. A file is filled first, as a full disk would otherwise crash the write. */
  static ByteBuffer allocate(int size) throws IOException {
    return fitsTheHeap(size) ? ByteBuffer.allocate(size) : read(new NullInputStream(size), size);
  }
}
