package dev.footfall.tabular.internal;

import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Finds a line in the middle of a CSV file that cannot be inside quotes. A row has only so many
 * lines, so it is enough that none of that many before it, taken as a row's first, runs on into it.
 */
final class CsvRowFinder implements TextCutter.RowFinder {
  private final CsvSplitter splitter;

  /** The line after the last that the row being tried has taken. */
  private int end;

  private boolean ranOut;

  CsvRowFinder(CsvSplitter splitter) {
    this.splitter = splitter;
  }

  @Override
  public OptionalLong firstRow(RawLines lines) {
    ranOut = false;
    int reach = CsvTable.MOST_LINES_IN_A_ROW;
    for (int first = 0; first < reach; first++) {
      end = first;
      String line = take(lines, first);
      if (line != null && line.indexOf('"') >= 0) {
        int start = first;
        reach =
            splitter.split(line, () -> take(lines, start)) == null ? reach : Math.max(reach, end);
      }
      if (ranOut) {
        return OptionalLong.empty();
      }
    }
    return lines.startOf(reach);
  }

  private @Nullable String take(RawLines lines, int first) {
    if (end - first == CsvTable.MOST_LINES_IN_A_ROW) {
      return null;
    }
    String line = lines.text(end++);
    ranOut |= line == null;
    return line;
  }
}
