package dev.footfall.visitors.internal;

import dev.footfall.parquet.internal.Column;
import dev.footfall.parquet.internal.ColumnType;
import dev.footfall.parquet.internal.ParquetSource;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.Spelling;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the column of {@code events} that holds the site section. */
final class SectionColumn {
  private static final List<String> USUAL = List.of("post_channel", "site_section");

  private SectionColumn() {}

  /** The column that was asked for, or else a usual one that the file has, or else null. */
  static @Nullable String find(@Nullable String asked, String eventsFile) throws IOException {
    try (ParquetSource source = new ParquetSource(eventsFile)) {
      List<String> texts =
          source.columns().stream()
              .filter(column -> column.type() == ColumnType.TEXT || column.type() == ColumnType.ID)
              .map(Column::name)
              .toList();
      for (String name : asked == null ? USUAL : List.of(asked)) {
        Optional<String> found = texts.stream().filter(name::equalsIgnoreCase).findFirst();
        if (found.isPresent()) {
          return found.get();
        }
      }
      if (asked != null) {
        throw new UnusableInputException(
            "--section names %1$s, which is no text column of the events table.%2$s Run analyze with --keep=%1$s."
                .formatted(asked, Spelling.hint(asked, texts)));
      }
      return null;
    }
  }
}
