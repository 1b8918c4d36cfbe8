package dev.footfall.adobe.internal;

import dev.footfall.source.internal.BadRowException;
import dev.footfall.source.internal.RawRow;
import dev.footfall.source.internal.Text;
import org.jspecify.annotations.Nullable;

/**
 * The row that a {@link HitScanner} is at. Only the columns that it was asked for can be read. A
 * column of {@link Header#ABSENT}, or past the end of a short row, is empty.
 */
public final class HitRow implements RawRow {
  /** What {@link #digits} gives for an empty field. */
  public static final long EMPTY = -1;

  /** What {@link #digits} gives for anything but digits. */
  public static final long NOT_DIGITS = -2;

  private static final int MOST_DIGITS = 18;

  /** Where each field ends. The last slot takes whatever a long row has too many. */
  final int[] ends;

  int width;
  boolean hasEscapes;
  int escapedNewlines;

  /** Whether damage to the file ended it, perhaps in the middle of a value. */
  boolean isCut;

  private final HitText text;
  private byte[] bytes = new byte[0];
  private int start;
  private int end;
  private long line;

  HitRow(int headerWidth, HitText text) {
    this.ends = new int[headerWidth + 1];
    this.text = text;
  }

  void finish(byte[] buffer, int from, int to, long firstLine) {
    text.startRow();
    bytes = buffer;
    start = from;
    end = to > from && buffer[to - 1] == '\r' ? to - 1 : to;
    line = firstLine;
    ends[Math.min(width, ends.length) - 1] = end;
  }

  /** Whether it holds nothing but separators and spaces, as a spreadsheet's empty row does. */
  boolean isBlank() {
    if (end - start >= width + Long.SIZE) {
      return false;
    }
    for (int i = start; i < end; i++) {
      if (bytes[i] != '\t' && bytes[i] != ' ') {
        return false;
      }
    }
    return true;
  }

  /** How many fields it has. */
  public int width() {
    return width;
  }

  @Override
  public long line() {
    return line;
  }

  @Override
  public String text() {
    return Text.shown(Text.of(bytes, start, end - start, text.charset()));
  }

  /** A field's value, with its backslashes undone; null if it has none. */
  public @Nullable String text(int column) {
    if (isEmpty(column)) {
      return null;
    }
    int from = startOf(column);
    return hasEscapes
        ? unescape(from, ends[column])
        : text.decode(bytes, from, ends[column] - from);
  }

  /** Throws {@link BadRowException} if a value that was read did not decode. */
  public void checkText() {
    text.checkRow(line);
  }

  /** A field of up to 18 digits as a number, or else {@link #EMPTY} or {@link #NOT_DIGITS}. */
  public long digits(int column) {
    return isEmpty(column) ? EMPTY : digits(startOf(column), ends[column]);
  }

  long digits(int from, int to) {
    long value = 0;
    for (int i = from; i < to; i++) {
      int digit = bytes[i] - '0';
      if (digit < 0 || digit > 9) {
        return NOT_DIGITS;
      }
      value = value * 10 + digit;
    }
    return to - from > MOST_DIGITS ? NOT_DIGITS : value;
  }

  boolean isEmpty(int column) {
    return column < 0 || column >= width || startOf(column) >= ends[column];
  }

  int startOf(int column) {
    return column == 0 ? start : ends[column - 1] + 1;
  }

  byte[] bytes() {
    return bytes;
  }

  byte byteAt(int offset) {
    return bytes[offset];
  }

  /** A backslash before anything but a tab, a newline or a backslash is an ordinary character. */
  private @Nullable String unescape(int from, int to) {
    byte[] plain = new byte[to - from];
    int length = 0;
    int at = from;
    while (at < to) {
      if (bytes[at] == '\\' && at + 1 < to) {
        byte next = bytes[at + 1];
        if (next == '\t' || next == '\n' || next == '\\') {
          at++;
        } else if (next == '\r' && at + 2 < to && bytes[at + 2] == '\n') {
          at += 2;
        }
      }
      plain[length++] = bytes[at++];
    }
    return text.decode(plain, 0, length);
  }
}
