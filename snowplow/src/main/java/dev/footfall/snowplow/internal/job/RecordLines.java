package dev.footfall.snowplow.internal.job;

import dev.footfall.codec.Encoder;
import dev.footfall.snowplow.internal.payload.Payloads;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** A file's lines, as bytes. */
final class RecordLines implements FileRecords {
  private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

  private final InputStream in;
  private final byte[] buffer = new byte[1 << 16];
  private final Encoder line = new Encoder();
  private int start;
  private int end;
  private long size;
  private long number;
  private boolean afterCarriageReturn;

  RecordLines(InputStream in) {
    this.in = in;
  }

  @Override
  public boolean next() throws IOException {
    line.clear();
    size = 0;
    number++;
    if (afterCarriageReturn && fill() && buffer[start] == '\n') {
      start++;
    }
    afterCarriageReturn = false;
    while (fill()) {
      int stop = start;
      while (stop < end && buffer[stop] != '\n' && buffer[stop] != '\r') {
        stop++;
      }
      line.writeRaw(buffer, start, Math.min(stop - start, Payloads.LARGEST - line.size()));
      size += stop - start;
      start = Math.min(stop + 1, end);
      if (stop < end) {
        afterCarriageReturn = buffer[stop] == '\r';
        return true;
      }
    }
    return size > 0;
  }

  /** The line, without its ending or a byte order mark. */
  @Override
  public byte[] bytes() {
    int mark = BYTE_ORDER_MARK.length;
    boolean isMarked =
        line.size() >= mark && Arrays.equals(line.array(), 0, mark, BYTE_ORDER_MARK, 0, mark);
    return Arrays.copyOfRange(line.array(), isMarked ? mark : 0, line.size());
  }

  @Override
  public long size() {
    return size;
  }

  @Override
  public long number() {
    return number;
  }

  private boolean fill() throws IOException {
    if (start == end) {
      start = 0;
      end = in.readNBytes(buffer, 0, buffer.length);
    }
    return start < end;
  }
}
