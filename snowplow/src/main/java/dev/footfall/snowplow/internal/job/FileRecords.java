package dev.footfall.snowplow.internal.job;

import dev.footfall.codec.Encoder;
import dev.footfall.snowplow.internal.payload.Payloads;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.IOUtils;

/**
 * A file's records, one at a time. One past the limit is measured and cut, so that it can be a bad
 * row.
 */
abstract class FileRecords {
  private final Encoder kept = new Encoder();
  private long size;
  private long number;

  /** Reads a file, already free of gzip, in the way that its first bytes ask for. */
  static FileRecords of(InputStream file) throws IOException {
    InputStream in = IOUtils.buffer(file);
    in.mark(ThriftArchive.SIGNATURE_BYTES);
    byte[] start = in.readNBytes(ThriftArchive.SIGNATURE_BYTES);
    in.reset();
    if (ThriftArchive.isStart(start)) {
      return new ThriftArchive(in, start);
    }
    return LzoArchive.isStart(start) ? new LzoArchive(in) : new RecordLines(in);
  }

  /** Moves to the next record, and says whether there is one. */
  final boolean next() throws IOException {
    kept.clear();
    size = 0;
    number++;
    return read();
  }

  byte[] bytes() {
    return kept.toByteArray();
  }

  /** The whole record's length. */
  final long size() {
    return size;
  }

  /** From 1. */
  final long number() {
    return number;
  }

  /** Hands the next record to {@link #append}, and says whether there is one. */
  abstract boolean read() throws IOException;

  final void append(byte[] bytes, int start, int length) {
    kept.writeRaw(bytes, start, Math.min(length, Payloads.LARGEST - kept.size()));
    size += length;
  }
}
