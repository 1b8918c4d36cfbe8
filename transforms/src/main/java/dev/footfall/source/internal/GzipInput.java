package dev.footfall.source.internal;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.jspecify.annotations.Nullable;

/** Unpacks every member of a gzip stream, and gives all that came before a fault. */
final class GzipInput extends FilterInputStream {
  private final GzipCompressorInputStream gzip;
  private @Nullable IOException fault;

  private GzipInput(GzipCompressorInputStream gzip) {
    super(gzip);
    this.gzip = gzip;
  }

  static InputStream of(InputStream packed) throws IOException {
    return new GzipInput(
        GzipCompressorInputStream.builder()
            .setInputStream(packed)
            .setDecompressConcatenated(true)
            .get());
  }

  @Override
  public int read() throws IOException {
    if (fault != null) {
      throw fault;
    }
    return gzip.read();
  }

  @Override
  public int read(byte[] target, int offset, int length) throws IOException {
    if (fault != null) {
      throw fault;
    }
    long before = gzip.getBytesRead();
    try {
      return gzip.read(target, offset, length);
    } catch (IOException e) {
      fault = e;
      int filled = (int) (gzip.getBytesRead() - before);
      return filled > 0 ? filled : read();
    }
  }
}
