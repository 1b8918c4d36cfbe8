package dev.footfall.tabular.internal;

import com.google.common.base.CharMatcher;
import dev.footfall.source.internal.BadRowException;
import dev.footfall.source.internal.Cutter;
import dev.footfall.source.internal.Encoding;
import dev.footfall.source.internal.FileBytes;
import dev.footfall.source.internal.Notes;
import dev.footfall.source.internal.Text;
import dev.footfall.storage.internal.InputFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a CSV file with any usual separator. Titles above the header, empty rows and repeats
 * of the header are passed over; every other line is in exactly one row.
 */
public final class CsvTable {
  static final int MOST_LINES_IN_A_ROW = 1_000;
  private static final int ROWS_PREVIEWED = 1_000;

  private TextLines lines;
  private final CsvSplitter splitter;
  private final List<String> names;
  private final long headerLine;

  private final Deque<CsvRow> previewed = new ArrayDeque<>();
  private final List<String> runOn = new ArrayList<>();
  private final Supplier<@Nullable String> nextOfRow = this::nextOfRow;
  private long runOnLength;

  /** Reads up to the header, which is known by the columns. The stream stays the caller's. */
  public CsvTable(
      String file,
      InputStream stored,
      Encoding encoding,
      List<WantedColumn> wanted,
      Consumer<String> warnings) {

    this.lines = new TextLines(file, stored, encoding, warnings);

    CsvHeader header = CsvHeader.find(file, lines, wanted, warnings);
    this.splitter = header.splitter();
    this.names = header.names();
    this.headerLine = lines.number();
  }

  public List<String> names() {
    return names;
  }

  char separator() {
    return splitter.separator();
  }

  /** For the file that this has begun on. */
  public Cutter cutter(InputFile file, Charset charset) throws IOException {
    return TextCutter.of(file, charset, new CsvRowFinder(splitter));
  }

  /** Goes on with the rows of a part of the file, if only that is wanted. */
  public void keepTo(FileBytes file, Encoding encoding, Notes notes) {
    if (file.part() != null) {
      previewed.clear();
      lines = TextLines.of(file, InputStream.nullInputStream(), encoding, notes);
      while (lines.number() < headerLine && lines.next() != null) {
        // The header and what is above it are no rows.
      }
    }
  }

  /** The sound rows among the first thousand, which {@link #next} still gives. */
  public List<CsvRow> preview() {
    long length = 0;
    while (previewed.size() < ROWS_PREVIEWED && length < TextLines.LONGEST) {
      CsvRow row = read();
      if (row == null) {
        break;
      }
      previewed.add(row);
      length += row.text().length();
    }
    return previewed.stream().filter(row -> row.fault() == null).toList();
  }

  /** The next row, which has a value for every name unless it has a fault; null after the last. */
  public @Nullable CsvRow next() {
    return previewed.isEmpty() ? read() : previewed.pop();
  }

  private @Nullable CsvRow read() {
    for (String line = lines.next(); line != null; line = lines.next()) {
      long number = lines.number();
      runOn.clear();
      runOnLength = line.length();
      List<String> fields = splitter.split(line, nextOfRow);
      if (fields == null
          || (!runOn.isEmpty() && (!CsvRow.fits(fields, names.size()) || joinsRows(line)))) {
        lines.takeBack(runOn);
        return withTextChecked(CsvRow.unclosed(number, line));
      }
      if (CsvSplitter.filledWidth(fields) > 0 && !repeatsHeader(fields)) {
        return withTextChecked(
            new CsvRow(number, wholeText(line), fields, null).checkedAgainst(names.size()));
      }
    }
    lines.check().finish();
    return null;
  }

  private CsvRow withTextChecked(CsvRow row) {
    BadRowException fault = lines.faultOf(row.text(), row.line());
    return fault == null
        ? row
        : new CsvRow(row.line(), Text.shown(row.text()), row.fields(), fault);
  }

  private @Nullable String nextOfRow() {
    if (runOn.size() + 1 == MOST_LINES_IN_A_ROW) {
      return null;
    }
    String line = lines.next();
    if (line == null) {
      return null;
    }
    runOn.add(line);
    runOnLength += line.length() + 1;
    return runOnLength > TextLines.LONGEST ? null : line;
  }

  private String wholeText(String first) {
    return runOn.isEmpty() ? first : first + "\n" + String.join("\n", runOn);
  }

  /** Two stray quotes in one column make valid CSV of the rows between them. */
  private boolean joinsRows(String first) {
    return names.size() > 2 && looksLikeARow(first) && runOn.stream().allMatch(this::looksLikeARow);
  }

  private boolean looksLikeARow(String line) {
    return CharMatcher.is(separator()).countIn(line) == names.size() - 1;
  }

  private boolean repeatsHeader(List<String> fields) {
    for (int i = 0; i < names.size(); i++) {
      if (i == fields.size() || !names.get(i).equalsIgnoreCase(fields.get(i).strip())) {
        return false;
      }
    }
    return true;
  }
}
