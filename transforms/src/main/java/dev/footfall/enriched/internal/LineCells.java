package dev.footfall.enriched.internal;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.Objects;
import java.util.RandomAccess;

/**
 * The cells between a line's tabs. Few of them are wanted, so each is cut out only when asked for.
 */
final class LineCells extends AbstractList<String> implements RandomAccess {
  private final String line;
  private int[] ends = new int[EnrichedColumns.NAMES.size()];
  private final int size;

  LineCells(String line) {
    this.line = line;
    int count = 0;
    for (int start = 0; start <= line.length(); count++) {
      // Most cells are empty, and a search is slow to begin.
      int end =
          start < line.length() && line.charAt(start) == '\t' ? start : line.indexOf('\t', start);
      end = end < 0 ? line.length() : end;
      if (count == ends.length) {
        ends = Arrays.copyOf(ends, 2 * count);
      }
      ends[count] = end;
      start = end + 1;
    }
    this.size = count;
  }

  @Override
  public String get(int index) {
    int start = startOf(index);
    return start == ends[index] ? "" : line.substring(start, ends[index]);
  }

  boolean startsWithQuote(int index) {
    return line.startsWith("\"", startOf(index));
  }

  private int startOf(int index) {
    return Objects.checkIndex(index, size) == 0 ? 0 : ends[index - 1] + 1;
  }

  @Override
  public int size() {
    return size;
  }
}
