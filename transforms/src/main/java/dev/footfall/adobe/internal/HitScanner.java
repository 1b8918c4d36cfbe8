package dev.footfall.adobe.internal;

import dev.footfall.source.UnusableInputException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Splits a hit file into rows and fields. A row has about 1,200 fields, of which a job wants about
 * 25, so this reads eight bytes at a time and only counts the tabs between the wanted ones.
 */
public final class HitScanner {
  /** Over a thousand times a full row. */
  public static final int LONGEST_ROW_BYTES = 8 << 20;

  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long ONES = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;
  private static final long LOW_BITS = ~HIGH_BITS;
  private static final long TABS = ONES * '\t';
  private static final long NEWLINES = ONES * '\n';
  private static final long BACKSLASHES = ONES * '\\';
  private static final int BUFFER_BYTES = 128 << 10;

  /** Room for the newline that stops a scan at the limit, and for a word that starts there. */
  private static final int PADDING = 2 * Long.BYTES;

  private final HitRow row;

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

  /** Finds the newline that ends the row at the position, which may be the one at the limit. */
  private int scan() {
    byte[] bytes = buffer;
    int[] ends = row.ends;
    int width = ends.length - 1;
    int at = position;
    int field = 0;
    int needed = nextNeeded[0];
    row.hasEscapes = false;
    row.escapedNewlines = 0;
    while (true) {
      long word = (long) WORDS.get(bytes, at);
      long tabs = exactMatches(word ^ TABS);
      long stops = firstMatch(word ^ NEWLINES) | firstMatch(word ^ BACKSLASHES);
      if (stops == 0 && field + Long.bitCount(tabs) <= needed) {
        field += Long.bitCount(tabs);
        at += Long.BYTES;
        continue;
      }
      // Only the tabs before the first stop count. With no stop, the mask is all ones.
      for (tabs &= (stops & -stops) - 1; tabs != 0; tabs &= tabs - 1) {
        ends[Math.min(field++, width)] = at + (Long.numberOfTrailingZeros(tabs) >>> 3);
      }
      needed = nextNeeded[Math.min(field, width)];
      at += Long.numberOfTrailingZeros(stops) >>> 3;
      if (stops != 0) {
        if (bytes[at] == '\n') {
          row.width = field + 1;
          return at;
        }
        at = skipEscape(at);
      }
    }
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

  /** The high bit of every zero byte. */
  private static long exactMatches(long word) {
    return ~(((word & LOW_BITS) + LOW_BITS) | word | LOW_BITS);
  }

  /** The high bit of the first zero byte, and perhaps of later bytes. */
  private static long firstMatch(long word) {
    return (word - ONES) & ~word & HIGH_BITS;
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
  }
}
