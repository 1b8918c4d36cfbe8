package dev.footfall.extract.internal;

import dev.footfall.parquet.internal.ParquetSource;
import dev.footfall.shuffle.internal.Progress;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.BadRowException;
import dev.footfall.source.internal.Encoding;
import dev.footfall.source.internal.FileBytes;
import dev.footfall.source.internal.Ids;
import dev.footfall.source.internal.Text;
import dev.footfall.storage.internal.InputFile;
import dev.footfall.storage.internal.Storage;
import dev.footfall.tabular.internal.CsvRow;
import dev.footfall.tabular.internal.CsvTable;
import dev.footfall.tabular.internal.Values;
import dev.footfall.tabular.internal.WantedColumn;
import java.io.IOException;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The other side of a join: a CSV or Parquet file with one row a key.
 *
 * @param feedKey the feed's column to join on
 * @param key the file's column to join on
 * @param columns the file's other columns
 */
public record OutsideTable(
    InputFile file, String encoding, String feedKey, String key, List<String> columns)
    implements Serializable {

  private static final Pattern PARQUET_NAME = Pattern.compile("(?i).*\\.(parquet|pq)");

  /** Takes a row's line, its key and its other values. */
  interface Handler {
    void accept(long line, @Nullable String key, List<@Nullable String> values);
  }

  /**
   * Reads the file's column names.
   *
   * @param on a column of both sides, or {@code FEED_COLUMN:FILE_COLUMN}
   */
  public static OutsideTable open(String typedPath, String on, String encoding) throws IOException {
    String path = Storage.normalize(typedPath);
    InputFile file =
        Storage.of(path)
            .find(path)
            .orElseThrow(
                () ->
                    new UnusableInputException(
                        "There is no file "
                            + typedPath
                            + ". Give --join one CSV or Parquet file."));
    int colon = on.indexOf(':');
    String feedKey = (colon < 0 ? on : on.substring(0, colon)).strip();
    String key = on.substring(colon + 1).strip();
    OutsideTable table = new OutsideTable(file, encoding, feedKey, key, List.of());
    List<String> names = new ArrayList<>(table.names());
    for (int i = 0; i < names.size(); i++) {
      if (names.get(i).isBlank()) {
        names.set(i, "column_" + (i + 1));
      }
    }
    names.remove(table.keyAmong(names));
    return new OutsideTable(file, encoding, feedKey, key, List.copyOf(names));
  }

  void read(Consumer<String> warnings, Handler handler) throws IOException {
    if (isParquet()) {
      readParquet(handler);
      return;
    }
    try (FileBytes bytes = new FileBytes(file, Progress.BYTES_READ::add)) {
      CsvTable table = csv(bytes, warnings);
      int keyAt = keyAmong(table.names());
      for (CsvRow row = table.next(); row != null; row = table.next()) {
        BadRowException fault = row.fault();
        if (fault != null) {
          throw new UnusableInputException(
              "On line %d of %s, %s. Correct it."
                  .formatted(row.line(), file.path(), fault.detail()));
        }
        give(row.line(), keyAt, row::value, handler);
      }
    }
  }

  UnusableInputException repeatedKey(String value, long firstLine, long secondLine) {
    return new UnusableInputException(
        "%s has the %s %s more than once (%s %d and %d), which would multiply hits. Keep one row a key."
            .formatted(
                file.path(), key, value, isParquet() ? "rows" : "lines", firstLine, secondLine));
  }

  private void readParquet(Handler handler) throws IOException {
    try (ParquetSource source = new ParquetSource(file.path())) {
      int keyAt = keyAmong(source.names());
      while (source.next()) {
        give(source.rowNumber(), keyAt, at -> Values.text(source.value(at)), handler);
      }
    }
  }

  private void give(long line, int keyAt, IntFunction<@Nullable String> row, Handler handler) {
    String value = row.apply(keyAt);
    if (value != null && Ids.isRounded(value)) {
      throw new UnusableInputException(
          "On line %d of %s, %s is %s: a spreadsheet has rounded it. Export that column as text."
              .formatted(line, file.path(), key, value));
    }
    List<@Nullable String> values = new ArrayList<>(columns.size());
    for (int at = 0; at <= columns.size(); at++) {
      if (at != keyAt) {
        values.add(row.apply(at));
      }
    }
    if (isParquet()
        && Stream.concat(Stream.ofNullable(value), values.stream())
            .anyMatch(text -> text != null && Text.isDamaged(text))) {
      throw new UnusableInputException(
          "Row %d of %s has text that is not UTF-8. Export it again.".formatted(line, file.path()));
    }
    handler.accept(line, value, values);
  }

  private List<String> names() throws IOException {
    if (isParquet()) {
      try (ParquetSource source = new ParquetSource(file.path())) {
        return source.names();
      }
    }
    try (FileBytes bytes = new FileBytes(file, count -> {})) {
      return csv(bytes, warning -> {}).names();
    }
  }

  private CsvTable csv(FileBytes bytes, Consumer<String> warnings) {
    return new CsvTable(
        file.path(),
        bytes.stored(),
        Encoding.strict(Charset.forName(encoding)),
        List.of(keyColumn()),
        warnings);
  }

  private int keyAmong(List<String> names) {
    return keyColumn().positionIn(names, file.path());
  }

  private WantedColumn keyColumn() {
    return WantedColumn.required(key, "Name the file's key with --on=" + feedKey + ":NAME.");
  }

  private boolean isParquet() {
    return PARQUET_NAME.matcher(file.name()).matches();
  }
}
