package dev.footfall.snowplow.internal.job;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** A file's lines, as bytes. */
final class RecordLines extends FileRecords {
  private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

  private final InputStream in;
  private final byte[] buffer = new byte[1 << 16];
  private int start;
  private int end;
  private boolean afterCarriageReturn;

  RecordLines(InputStream in) {
    this.in = in;
  }

  @Override
  boolean read() throws IOException {
    if (afterCarriageReturn && fill() && buffer[start] == '\n') {
      start++;
    }
    afterCarriageReturn = false;
    while (fill()) {
      int stop = start;
      while (stop < end && buffer[stop] != '\n' && buffer[stop] != '\r') {
        stop++;
      }
      append(buffer, start, stop - start);
      start = Math.min(stop + 1, end);
      if (stop < end) {
        afterCarriageReturn = buffer[stop] == '\r';
        return true;
      }
    }
    return size() > 0;
  }

  /** The line, without its ending or a byte order mark. */
  @Override
  byte[] bytes() {
    byte[] line = super.bytes();
    int mark = BYTE_ORDER_MARK.length;
    boolean isMarked =
        line.length >= mark && Arrays.equals(line, 0, mark, BYTE_ORDER_MARK, 0, mark);
    return isMarked ? Arrays.copyOfRange(line, mark, line.length) : line;
  }

  private boolean fill() throws IOException {
    if (start == end) {
      start = 0;
      end = in.readNBytes(buffer, 0, buffer.length);
    }
    return start < end;
  }
}
