package dev.footfall.parquet.internal;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.is;

import dev.footfall.source.internal.FilePart;
import dev.footfall.storage.internal.InputFile;
import dev.footfall.testing.OutputFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Pages of every kind, read back by DuckDB. */
class ParquetSinkTest {
  private static final int ROWS = 90_001;
  private static final int GROUP_ROWS = 70_000;
  private static final String EXPECTED =
      """
      SELECT n::INTEGER - 5 AS number,
        CASE WHEN n > 45000 THEN 'é' || n %% 300 END AS late_text,
        CASE WHEN n %% 3 > 0 THEN 'a text that overflows its dictionary ' || n END AS many_texts,
        'same' AS one_text, CASE WHEN n %% 7 > 0 THEN 'id' || n END AS id,
        CASE WHEN n %% 2 = 0 THEN n %% 6 = 0 END AS flag, (n - 9) / 4 AS real, NULL::BIGINT AS nothing
      FROM range(%d) AS numbers(n)"""
          .formatted(ROWS);

  @TempDir static Path folder;
  private static String file;

  @BeforeAll
  static void write() throws IOException {
    file = folder.resolve("rows.parquet").toString();
    List<Column> columns =
        List.of(
            ColumnType.INT.named("number"),
            ColumnType.TEXT.named("late_text"),
            ColumnType.TEXT.named("many_texts"),
            ColumnType.TEXT.named("one_text"),
            ColumnType.ID.named("id"),
            ColumnType.BOOLEAN.named("flag"),
            ColumnType.DOUBLE.named("real"),
            ColumnType.LONG.named("nothing"));
    try (ParquetSink sink = new ParquetSink(file, columns)) {
      for (int n = 0; n < ROWS; n++) {
        sink.integer(n - 5);
        sink.text(n > 45_000 ? "é" + n % 300 : null);
        sink.text(n % 3 > 0 ? "a text that overflows its dictionary " + n : null);
        sink.text("same");
        sink.text(n % 7 > 0 ? "id" + n : null);
        if (n % 2 == 0) {
          sink.flag(n % 6 == 0);
        } else {
          sink.missing();
        }
        sink.real((n - 9) / 4.0);
        sink.missing();
        sink.endRow();
        if (sink.rows() == GROUP_ROWS) {
          sink.flushRowGroup();
        }
      }
    }
  }

  @Test
  void anotherReaderFindsEveryValue() {
    String differences =
        "SELECT count(*) FROM ((FROM '%1$s' EXCEPT ALL (%2$s)) UNION ALL ((%2$s) EXCEPT ALL FROM '%1$s'))";

    assertThat(OutputFolder.of(folder).value(differences.formatted(file, EXPECTED)), is(0L));
  }

  @Test
  void statisticsBoundEachColumn() {
    String bounds =
        "SELECT concat_ws(' ', stats_min_value, stats_max_value, stats_null_count) AS bounds"
            + " FROM parquet_metadata('%s') WHERE row_group_id = 0 AND column_id <> 2 ORDER BY column_id";

    assertThat(
        OutputFolder.of(folder).query(bounds.formatted(file)).stream()
            .map(row -> row.get("bounds"))
            .toList(),
        contains(
            "-5 69994 0",
            "é0 é99 45001",
            "same same 0",
            "id1 id9999 10000",
            "false true 35000",
            "-2.25 17497.5 0",
            "70000"));
  }

  @Test
  void itsRowGroupsCanBeReadApart() throws IOException {
    List<Long> rowsOfParts = new ArrayList<>();
    for (FilePart part : ParquetSource.cutter(new InputFile(file, 0, 0)).cut(1)) {
      try (ParquetSource source = new ParquetSource(file)) {
        source.keepTo(part);
        long rows = 0;
        for (; source.next(); rows++) {
          long n = source.rowNumber() - 1;
          assertThat(source.integer(0), is(n - 5));
          assertThat(source.text(1), is(n > 45_000 ? "é" + n % 300 : null));
        }
        rowsOfParts.add(rows);
      }
    }

    assertThat(rowsOfParts, contains((long) GROUP_ROWS, (long) ROWS - GROUP_ROWS));
  }
}
