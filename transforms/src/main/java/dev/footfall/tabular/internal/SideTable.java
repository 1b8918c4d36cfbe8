package dev.footfall.tabular.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.BadRowException;
import dev.footfall.source.internal.DecimalMark;
import dev.footfall.source.internal.Encoding;
import dev.footfall.source.internal.FileBytes;
import dev.footfall.source.internal.RejectReason;
import dev.footfall.source.internal.Signs;
import dev.footfall.storage.internal.InputFile;
import dev.footfall.storage.internal.Storage;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A small CSV file that a flag names, such as rates or spend. A bad row refuses it, since leaving
 * the row out would give wrong sums.
 *
 * @param columns among which any named {@code date} holds days
 */
public record SideTable(
    String flag,
    String path,
    Encoding encoding,
    @Nullable DecimalMark decimalMark,
    List<WantedColumn> columns) {
  /** A row, by the names of the wanted columns. Its methods throw {@link BadRowException}. */
  public static final class Row {
    private final Map<String, Integer> positions = new HashMap<>();
    private final TimeParser dates = new TimeParser(null, ZoneOffset.UTC);
    private final NumberParser numbers;
    private @Nullable CsvRow current;

    private final List<String> header;

    private Row(List<String> header, NumberParser numbers) {
      this.numbers = numbers;
      this.header = header;
    }

    /** The file's own names for its columns. */
    public List<String> header() {
      return header;
    }

    /** Every cell, as written. */
    public List<String> cells() {
      return requireNonNull(current).fields();
    }

    /** The file's own name for a column; null if it lacks it. */
    public @Nullable String heading(String column) {
      int position = positions.getOrDefault(column, WantedColumn.ABSENT);
      return position == WantedColumn.ABSENT ? null : header.get(position);
    }

    /** Null if the cell is empty, or the file lacks the column. */
    public @Nullable String text(String column) {
      int position = positions.getOrDefault(column, WantedColumn.ABSENT);
      return position == WantedColumn.ABSENT
          ? null
          : Values.composed(Values.stripped(requireNonNull(current).value(position)));
    }

    public LocalDate day(String column) {
      return dates.parseDay(column, text(column));
    }

    public @Nullable BigDecimal number(String column) {
      return numbers.parse(column, Strings.nullToEmpty(text(column)));
    }

    /** The currency, or the sign that several share, that was written beside the last number. */
    public @Nullable String currencyOfNumber() {
      return Signs.codeIfSure(numbers.unit());
    }
  }

  /** Shows each row to a consumer, which may throw {@link BadRowException}. */
  public void forEachRow(String numberColumn, Consumer<String> warn, Consumer<Row> consumer)
      throws IOException {
    String full = Storage.normalize(path);
    InputFile file =
        Storage.of(full)
            .find(full)
            .orElseThrow(
                () ->
                    new UnusableInputException(
                        "There is no file " + path + ". Check " + flag + "."));
    try (FileBytes bytes = new FileBytes(file, count -> {})) {
      CsvTable table = new CsvTable(full, bytes.stored(), encoding, columns, warn);
      Row row = new Row(table.names(), NumberParser.ofSideFile(decimalMark, table));
      columns.forEach(
          column -> row.positions.put(column.name(), column.positionIn(table.names(), full)));
      for (CsvRow early : table.preview()) {
        row.current = early;
        row.dates.learn(Strings.nullToEmpty(row.text("date")));
        row.numbers.learn(Strings.nullToEmpty(row.text(numberColumn)));
      }
      for (CsvRow next = table.next(); next != null; next = table.next()) {
        row.current = next;
        row.numbers.atLine(next.line());
        if (next.text().startsWith("©") || next.text().startsWith("\"©")) {
          continue; // Microsoft ends its reports with a copyright line.
        }
        try {
          if (next.fault() != null) {
            throw next.fault();
          }
          consumer.accept(row);
        } catch (BadRowException e) {
          String detail = e.detail().replaceFirst("(: choose with|;) --timeFormat.*", "");
          String remedy =
              e.reason() == RejectReason.BAD_TIME ? "Write dates like 2026-03-01." : "Correct it.";
          throw new UnusableInputException(
              "On line %d of %s, %s. %s".formatted(next.line(), full, detail, remedy), e);
        }
      }
      row.numbers.checkSettled(full);
    }
  }
}
