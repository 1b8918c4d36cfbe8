package dev.footfall.parquet.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ColumnValuesTest {
  /** The pages are several, and the last column's dictionary overflows part of the way. */
  @Test
  void theValuesAreThoseThatAreReadRowByRow(@TempDir Path folder) throws IOException {
    String path = folder.resolve("table.parquet").toString();
    List<Column> columns =
        List.of(
            ColumnType.TEXT.named("few"),
            ColumnType.ID.named("id"),
            ColumnType.INT.named("number"),
            ColumnType.TEXT.named("many"));
    Random random = new Random(1);
    try (ParquetSink sink = new ParquetSink(path, columns)) {
      for (int row = 0; row < 70_000; row++) {
        for (int column = 0; column < columns.size(); column++) {
          int number = List.of(random.nextInt(row / 500 + 1), row / 3, -row, row / 2).get(column);
          if (row / 1_000 % 7 == column || random.nextInt(50) == 0) {
            sink.missing();
          } else if (column == 2) {
            sink.integer(number);
          } else {
            sink.bytes(("valué " + number).getBytes(UTF_8));
          }
        }
        sink.endRow();
        if (row == 65_000) {
          sink.flushRowGroup();
        }
      }
    }

    try (ParquetSource rows = new ParquetSource(path);
        ParquetSource groups = new ParquetSource(path)) {
      for (var group = groups.nextGroup(); !group.isEmpty(); group = groups.nextGroup()) {
        for (int row = 0; row < requireNonNull(group.get("id")).rows() && rows.next(); row++) {
          for (int at = 0; at < columns.size(); at++) {
            ColumnValues column = requireNonNull(group.get(columns.get(at).name()));
            assertThat(
                column.textOf(column.codeAt(row)), is(Objects.toString(rows.value(at), null)));
          }
        }
      }
      assertThat(rows.rowNumber(), is(70_000L));
    }
  }
}
