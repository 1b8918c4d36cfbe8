package dev.footfall.tabular.internal;

import static java.util.Objects.requireNonNullElse;

import dev.footfall.source.UnusableInputException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The row of column names, and the separator that it shows.
 *
 * @param names without the empty ones that trailing separators leave
 */
record CsvHeader(CsvSplitter splitter, List<String> names) {
  private static final String SEPARATORS = ",;\t|";
  private static final int LINES_SEARCHED = 100;
  private static final int LONGEST_SEARCHED = 1 << 20;
  private static final Pattern SEPARATOR_LINE = Pattern.compile("(?i)\"?sep=(.)\"?[,;\t ]*");

  /** Reads up to the first line that has every required column, passing over titles and notes. */
  static CsvHeader find(
      String file, TextLines lines, List<WantedColumn> wanted, Consumer<String> warnings) {
    List<WantedColumn> required = wanted.stream().filter(each -> each.remedy() != null).toList();
    Comparator<CsvHeader> likeness =
        Comparator.<CsvHeader>comparingLong(header -> header.count(required))
            .thenComparingInt(header -> header.names.size());
    String separators = SEPARATORS;
    CsvHeader likeliest = null;
    int passedOver = 0;
    long searched = 0;
    for (String line = lines.next(); line != null; line = lines.next()) {
      Matcher declared = SEPARATOR_LINE.matcher(line);
      if (declared.matches()) {
        separators = declared.group(1);
        continue;
      }
      CsvHeader header = Collections.max(readings(line, separators), likeness);
      if (header.names.isEmpty()) {
        continue;
      }
      if (header.count(required) == required.size()) {
        if (passedOver > 0) {
          warnings.accept(
              "The header of %s is on line %d; the lines above it are not read."
                  .formatted(file, lines.number()));
        }
        return header;
      }
      if (likeliest == null) {
        refuseOtherFormats(file, line);
      }
      if (likeliest == null || likeness.compare(header, likeliest) > 0) {
        likeliest = header;
      }
      searched += line.length();
      if (++passedOver == LINES_SEARCHED || searched > LONGEST_SEARCHED) {
        break;
      }
    }
    if (likeliest == null) {
      throw new UnusableInputException(
          file + " is empty. A table needs a row of column names; leave the file out.");
    }
    List<String> names = likeliest.names;
    if (lines.check().faultOf(String.join("", names), 1) != null) {
      lines.check().finish();
    }
    WantedColumn missing =
        required.stream().filter(column -> !column.isAmong(names)).findFirst().orElseThrow();
    throw new UnusableInputException(missing.missingFrom(names, file));
  }

  private long count(List<WantedColumn> columns) {
    return columns.stream().filter(column -> column.isAmong(names)).count();
  }

  private static List<CsvHeader> readings(String line, String separators) {
    List<CsvHeader> readings = new ArrayList<>();
    for (int i = 0; i < separators.length(); i++) {
      CsvSplitter splitter = new CsvSplitter(separators.charAt(i));
      List<String> fields = requireNonNullElse(splitter.split(line, () -> null), List.of(line));
      int width = CsvSplitter.filledWidth(fields);
      readings.add(
          new CsvHeader(splitter, fields.stream().limit(width).map(String::strip).toList()));
    }
    return readings;
  }

  private static void refuseOtherFormats(String file, String firstLine) {
    if (firstLine.startsWith("PK\3\4")) {
      throw new UnusableInputException(
          file + " is a workbook or a zip archive. Save it as CSV, or unpack it.");
    }
    if (firstLine.indexOf('\0') >= 0) {
      throw new UnusableInputException(
          file + " is not text in this encoding. If it is UTF-16, add --encoding=UTF-16.");
    }
  }
}
