package dev.footfall.tabular.internal;

import dev.footfall.source.internal.Format;
import dev.footfall.source.internal.RowReader;
import dev.footfall.source.internal.SourceSettings;

/** The readers of CSV, JSON Lines and Parquet input. */
public final class TableReaders {
  private TableReaders() {}

  /**
   * The reader of a format.
   *
   * @throws UnusableInputException if {@code --columns} or {@code --timeFormat} is wrong
   */
  public static RowReader of(Format format, SourceSettings settings) {
    // A folder's bad value is no fault of the flags, and costs only its own rows.
    if (settings.partition().isEmpty()) {
      new EventMapper(settings, null, warning -> {}).checkConstants();
    }
    return switch (format) {
      case CSV -> new CsvEventReader(settings);
      case JSONL -> new JsonLinesReader(settings);
      case PARQUET -> new ParquetEventReader(settings);
      default -> throw new IllegalArgumentException(format + " is not a table format");
    };
  }
}
