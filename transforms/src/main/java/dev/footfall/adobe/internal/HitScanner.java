package dev.footfall.adobe.internal;

import dev.footfall.source.UnusableInputException;
import java.io.IOException;
import java.io.InputStream;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Splits a hit file into rows and fields. A row has about 1,200 fields, of which a job wants about
 * 25, so this only counts the tabs between the wanted ones.
 */
public final class HitScanner {
  /** Over a thousand times a full row. */
  public static final int LONGEST_ROW_BYTES = 8 << 20;

  private static final int BUFFER_BYTES = 128 << 10;

  private static final int STRIDE = 4 * Long.BYTES;

  /** Room for the newline that stops a scan at the limit, and to look past a backslash. */
  private static final int PADDING = 2;

  private final HitRow row;
  private final Delimiters delimiters = new Delimiters();

  /** For each field, the first at or after it whose end is needed. */
  private final int[] nextNeeded;

  private InputStream in = InputStream.nullInputStream();
  private String source = "";
  private byte[] buffer = new byte[BUFFER_BYTES + PADDING];
  private int position;
  private int limit;
  private boolean exhausted;
  private long nextLine;

  /** A scanner that can give the wanted columns of rows of the header's width. */
  public HitScanner(int width, BitSet wanted, HitText text) {
    this.row = new HitRow(width, text);
    this.nextNeeded = new int[width + 1];
    nextNeeded[width] = Integer.MAX_VALUE;
    for (int field = width - 1; field >= 0; field--) {
      nextNeeded[field] =
          wanted.get(field) || wanted.get(field + 1) ? field : nextNeeded[field + 1];
    }
  }

  /** Starts on a stream, whose first line has the given number. */
  public void start(InputStream stream, String name, long firstLine) {
    in = stream;
    source = name;
    position = 0;
    limit = 0;
    buffer[0] = '\n';
    delimiters.mark(buffer, 1);
    exhausted = false;
    nextLine = firstLine;
  }

  /** The next row that is not blank, valid until the next call; null at the end. */
  public @Nullable HitRow next() throws IOException {
    while (position < limit || !exhausted) {
      int end = scan();
      if (end >= limit && !exhausted) {
        refill();
        continue;
      }
      row.finish(buffer, position, Math.min(end, limit), nextLine);
      nextLine += 1 + row.escapedNewlines;
      position = end + 1;
      if (!row.isBlank()) {
        return row;
      }
    }
    return null;
  }

  /** Whether the latest row ran into the end of the stream, with no newline. */
  boolean isPastTheEnd() {
    return position > limit;
  }

  /** Finds the newline that ends the row at the position, which may be the one at the limit. */
  private int scan() {
    row.hasEscapes = false;
    row.escapedNewlines = 0;
    int field = 0;
    int at = position;
    while (true) {
      int stop = delimiters.nextStop(at);
      field = passTabs(at, stop, field);
      if (buffer[stop] == '\n') {
        row.width = field + 1;
        return stop;
      }
      at = skipEscape(stop);
    }
  }

  /** Notes the needed ends of fields in a range, and gives the field in which the range ends. */
  private int passTabs(int from, int to, int firstField) {
    int[] ends = row.ends;
    int width = ends.length - 1;
    int field = firstField;
    for (int at = from; at < to; ) {
      int needed = nextNeeded[Math.min(field, width)];
      for (; to - at > STRIDE; at += STRIDE) {
        int after = field + delimiters.tabsInFourWords(at);
        if (after > needed) {
          break;
        }
        field = after;
      }
      long tabs = delimiters.tabsAt(at);
      while (to - at > Long.BYTES && field + Long.bitCount(tabs) <= needed) {
        field += Long.bitCount(tabs);
        at += Long.BYTES;
        tabs = delimiters.tabsAt(at);
      }
      tabs &= -1L >>> (Byte.SIZE * Math.max(0, at + Long.BYTES - to));
      for (; tabs != 0; tabs &= tabs - 1) {
        ends[Math.min(field++, width)] = at + (Long.numberOfTrailingZeros(tabs) >>> 3);
      }
      at += Long.BYTES;
    }
    return field;
  }

  private int skipEscape(int backslash) {
    row.hasEscapes = true;
    if (backslash + 1 >= limit) {
      return limit;
    }
    // A tool that turned every LF into CRLF did so to the escaped ones too.
    boolean crlf = buffer[backslash + 1] == '\r' && buffer[backslash + 2] == '\n';
    int escaped = backslash + (crlf && backslash + 2 < limit ? 2 : 1);
    row.escapedNewlines += buffer[escaped] == '\n' ? 1 : 0;
    return escaped + 1;
  }

  private void refill() throws IOException {
    int kept = limit - position;
    if (kept >= LONGEST_ROW_BYTES) {
      throw new UnusableInputException(
          "%s: line %d is longer than the limit of %d MiB. Check that this is a hit file, with LF at the end of each row."
              .formatted(source, nextLine, LONGEST_ROW_BYTES >> 20));
    }
    byte[] target = kept == buffer.length - PADDING ? new byte[2 * kept + PADDING] : buffer;
    System.arraycopy(buffer, position, target, 0, kept);
    buffer = target;
    int room = buffer.length - PADDING - kept;
    int count = in.readNBytes(buffer, kept, room);
    exhausted = count < room;
    position = 0;
    limit = kept + count;
    buffer[limit] = '\n';
    delimiters.mark(buffer, limit + 1);
  }
}
