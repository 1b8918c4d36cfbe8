package dev.footfall.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.MinimalPrettyPrinter;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvGenerator;
import dev.footfall.testing.internal.feed.Archives;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Writes table rows as CSV or JSON Lines, gzipped if the file's name ends in {@code .gz}.
 * Immutable. Rows are read once, and need not fit in memory.
 */
public final class TableFile {
  private static final List<String> COLUMNS =
      List.of(
          ("visitor_id event_time event_id kind account user_id session_id page_name page_url"
                  + " referrer campaign channel order_id product_id quantity unit_price revenue"
                  + " cost currency device source event_name user_agent")
              .split(" ", -1));
  private static final Set<String> NUMERIC = Set.of("quantity", "unit_price", "revenue", "cost");
  private static final Pattern JSON_NUMBER = Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?");

  private final boolean json;
  private final Set<String> columns;

  private TableFile(boolean json, Set<String> columns) {
    this.json = json;
    this.columns = columns;
  }

  /**
   * Comma-separated, with a header row of the event's columns, {@code device} and {@code
   * user_agent}.
   */
  public static TableFile csv() {
    return new TableFile(false, new LinkedHashSet<>(COLUMNS));
  }

  /** An object a line, with amounts as numbers and empty columns left out. */
  public static TableFile jsonLines() {
    return new TableFile(true, new LinkedHashSet<>(COLUMNS));
  }

  /** Adds columns that hand-built rows fill. A row with a column not named is refused. */
  public TableFile withColumns(String... more) {
    Set<String> all = new LinkedHashSet<>(columns);
    all.addAll(List.of(more));
    return new TableFile(json, all);
  }

  /** Writes the file and returns it. */
  public Path write(Path file, Iterable<Row> rows) throws IOException {
    try (OutputStream out = Archives.create(file)) {
      if (json) {
        writeJson(out, rows);
      } else {
        writeCsv(out, rows);
      }
    }
    return file;
  }

  /** The header row of CSV, without its newline. */
  public String header() {
    return String.join(",", columns);
  }

  /** One row without a header or a final newline, as a Kafka record holds it. */
  public byte[] line(Row row) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try {
      if (json) {
        writeJson(out, List.of(row));
      } else {
        writeCsv(out, List.of(row));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Arrays.copyOfRange(
        out.toByteArray(), json ? 0 : header().getBytes(UTF_8).length + 1, out.size() - 1);
  }

  private void writeCsv(OutputStream out, Iterable<Row> rows) throws IOException {
    try (CsvGenerator csv = new CsvFactory().createGenerator(out)) {
      csv.enable(CsvGenerator.Feature.STRICT_CHECK_FOR_QUOTING);
      csv.writeArray(columns.toArray(String[]::new), 0, columns.size());
      for (Row row : rows) {
        checkColumns(row);
        csv.writeStartArray();
        for (String column : columns) {
          csv.writeString(row.columns().getOrDefault(column, ""));
        }
        csv.writeEndArray();
      }
    }
  }

  private void writeJson(OutputStream out, Iterable<Row> rows) throws IOException {
    try (JsonGenerator lines = new JsonFactory().createGenerator(out)) {
      lines.setPrettyPrinter(new MinimalPrettyPrinter(""));
      for (Row row : rows) {
        checkColumns(row);
        lines.writeStartObject();
        for (String column : columns) {
          String value = row.get(column);
          if (value != null && NUMERIC.contains(column) && JSON_NUMBER.matcher(value).matches()) {
            lines.writeFieldName(column);
            lines.writeNumber(value);
          } else if (value != null) {
            lines.writeStringField(column, value);
          }
        }
        lines.writeEndObject();
        lines.writeRaw('\n');
      }
    }
  }

  private void checkColumns(Row row) {
    if (!columns.containsAll(row.columns().keySet())) {
      List<String> unknown =
          row.columns().keySet().stream().filter(column -> !columns.contains(column)).toList();
      throw new IllegalArgumentException("Name " + unknown + " in withColumns() to write " + row);
    }
  }
}
