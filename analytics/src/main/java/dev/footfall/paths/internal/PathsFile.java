package dev.footfall.paths.internal;

import com.google.common.base.Strings;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.BadRowException;
import dev.footfall.source.internal.DecimalMark;
import dev.footfall.source.internal.Encoding;
import dev.footfall.source.internal.RejectReason;
import dev.footfall.storage.internal.Storage;
import dev.footfall.tabular.internal.CsvRow;
import dev.footfall.tabular.internal.CsvTable;
import dev.footfall.tabular.internal.NumberParser;
import dev.footfall.tabular.internal.WantedColumn;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a CSV table of paths, with the columns of the ChannelAttribution package. A bad row refuses
 * the file, since leaving it out would change every channel's credit.
 */
public final class PathsFile {
  private static final String REMEDY =
      "A table of paths has the columns path and total_conversions, and may have total_conversion_value and total_null.";
  private static final List<WantedColumn> COLUMNS =
      List.of(
          WantedColumn.required("path", REMEDY),
          WantedColumn.required("total_conversions", REMEDY),
          new WantedColumn("total_conversion_value", null, true),
          new WantedColumn("total_null", null, true));
  private static final int PATH = 0;
  private static final int CONVERSIONS = 1;
  private static final int VALUE = 2;
  private static final int NULLS = 3;
  private static final double LARGEST = 1e15;

  private static final Pattern TOTAL = Pattern.compile("(?i)(grand )?totals?:?|sum");

  private final int[] positions;
  private final NumberParser numbers;
  private final List<String> channels = new ArrayList<>();

  private double journeys;

  private PathsFile(int[] positions, NumberParser numbers) {
    this.numbers = numbers;
    this.positions = positions;
  }

  /** Adds every row. */
  public static void read(
      String path,
      Charset charset,
      @Nullable DecimalMark mark,
      PathCredits credits,
      Consumer<String> warn)
      throws IOException {
    if (path.endsWith(".parquet")) {
      throw new UnusableInputException(
          path
              + " is Parquet. Give --input a CSV file of paths, or the whole folder that was analyze's --output.");
    }
    try (InputStream in = Storage.of(path).open(path)) {
      CsvTable table = new CsvTable(path, in, Encoding.strict(charset), COLUMNS, warn);
      PathsFile file =
          new PathsFile(
              COLUMNS.stream().mapToInt(column -> column.positionIn(table.names(), path)).toArray(),
              NumberParser.ofSideFile(mark, table));
      for (int column : new int[] {VALUE, NULLS}) {
        if (file.positions[column] == WantedColumn.ABSENT) {
          warn.accept(
              path + " has no column " + COLUMNS.get(column).name() + ", which is taken as 0.");
        }
      }
      for (CsvRow early : table.preview()) {
        IntStream.of(CONVERSIONS, VALUE, NULLS)
            .forEach(column -> file.numbers.learn(file.text(early, column)));
      }
      for (CsvRow row = table.next(); row != null; row = table.next()) {
        try {
          if (!file.add(row, credits)) {
            warn.accept(
                "Line %d of %s is the total of the rows above it, and is not read."
                    .formatted(row.line(), path));
          }
        } catch (BadRowException e) {
          throw new UnusableInputException(
              "On line %d of %s, %s. Correct it.".formatted(row.line(), path, e.detail()), e);
        }
      }
      file.numbers.checkSettled(path);
    }
  }

  /** Adds a row, unless it is the total that a spreadsheet puts under the others. */
  private boolean add(CsvRow row, PathCredits credits) {
    if (row.fault() != null) {
      throw row.fault();
    }
    numbers.atLine(row.line());
    split(text(row, PATH));
    double conversions = amount(row, CONVERSIONS);
    double value = amount(row, VALUE);
    double nulls = amount(row, NULLS);
    if (value > 0 && conversions + nulls == 0) {
      throw new BadRowException(RejectReason.BAD_VALUE, "the path has a value but no journey");
    }
    if (Math.abs(conversions + nulls - journeys) < 1 && TOTAL.matcher(text(row, PATH)).matches()) {
      return false;
    }
    journeys += conversions + nulls;
    credits.add(channels, conversions, value, nulls);
    return true;
  }

  private void split(String path) {
    String text = Normalizer.normalize(path.replace('\u00A0', ' '), Normalizer.Form.NFC);
    channels.clear();
    for (int start = 0; start <= text.length(); ) {
      int found = text.indexOf('>', start);
      int end = found < 0 ? text.length() : found;
      String channel = text.substring(start, end).trim().strip();
      if (channel.isEmpty()) {
        throw BadRowException.of(
            RejectReason.BAD_VALUE,
            "path",
            Strings.emptyToNull(path),
            "channels such as a > b > c");
      }
      channels.add(channel);
      start = end + 1;
    }
  }

  private double amount(CsvRow row, int column) {
    String name = COLUMNS.get(column).name();
    String text = text(row, column);
    BigDecimal number = text.isEmpty() ? null : numbers.parse(name, text);
    double amount = number == null ? 0 : number.doubleValue();
    if (amount < 0 || amount > LARGEST) {
      throw BadRowException.of(RejectReason.BAD_NUMBER, name, text, "a number from 0 to 1e15");
    }
    return amount;
  }

  private String text(CsvRow row, int column) {
    return positions[column] == WantedColumn.ABSENT
        ? ""
        : Strings.nullToEmpty(row.value(positions[column]));
  }
}
