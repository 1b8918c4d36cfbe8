package dev.footfall.snowplow.internal.job;

import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.IOUtils;

/**
 * A file's records, one at a time. One past the limit is measured and cut, so that it can be a bad
 * row.
 */
interface FileRecords {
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
  boolean next() throws IOException;

  byte[] bytes();

  /** The whole record's length. */
  long size();

  /** From 1. */
  long number();
}
