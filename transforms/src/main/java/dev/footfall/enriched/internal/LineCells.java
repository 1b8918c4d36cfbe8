package dev.footfall.enriched.internal;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.AbstractList;
import java.util.RandomAccess;

/**
 * The cells between a line's tabs. Few of them are wanted, so each is cut out only when asked for.
 */
final class LineCells extends AbstractList<String> implements RandomAccess {
  private final String line;
  private final IntArrayList ends = new IntArrayList(EnrichedColumns.NAMES.size());

  LineCells(String line) {
    this.line = line;
    for (int start = 0; start <= line.length(); ) {
      // Most cells are empty, and a search is slow to begin.
      int end =
          start < line.length() && line.charAt(start) == '\t' ? start : line.indexOf('\t', start);
      end = end < 0 ? line.length() : end;
      ends.add(end);
      start = end + 1;
    }
  }

  @Override
  public String get(int index) {
    int start = index == 0 ? 0 : ends.getInt(index - 1) + 1;
    return start == ends.getInt(index) ? "" : line.substring(start, ends.getInt(index));
  }

  @Override
  public int size() {
    return ends.size();
  }
}
