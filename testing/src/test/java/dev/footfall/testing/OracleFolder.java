package dev.footfall.testing;

import static java.time.format.DateTimeFormatter.ISO_LOCAL_DATE_TIME;
import static java.util.stream.Collectors.joining;

import dev.footfall.testing.internal.DuckDb;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.apache.datasketches.cpc.CpcSketch;

/** Writes the oracle's tables as an output folder, so that the matchers have one to judge. */
final class OracleFolder {
  private static final Map<Class<?>, String> TYPES =
      Map.of(
          String.class, "VARCHAR",
          Long.class, "BIGINT",
          Integer.class, "INTEGER",
          Double.class, "DOUBLE",
          Boolean.class, "BOOLEAN",
          BigDecimal.class, "DECIMAL(18, 6)",
          Instant.class, "TIMESTAMPTZ",
          LocalDateTime.class, "TIMESTAMP",
          LocalDate.class, "DATE");

  private OracleFolder() {}

  /** Applies the SQL statements to the tables before they are written. */
  static OutputFolder write(Oracle oracle, Path folder, String... changes)
      throws SQLException, IOException {
    Files.createDirectories(folder);
    try (Connection connection = DuckDb.connect();
        Statement statement = connection.createStatement()) {
      for (String table : Oracle.TABLES) {
        List<Map<String, Object>> rows = oracle.table(table);
        statement.execute(
            "CREATE TABLE %s AS SELECT *, false AS is_open FROM (VALUES %s) AS t(%s)"
                .formatted(
                    table,
                    rows.stream().map(row -> values(table, row)).collect(joining(",")),
                    String.join(",", rows.get(0).keySet())));
      }
      statement.execute("ALTER TABLE uniques RENAME visitors TO sketch");
      for (String change : changes) {
        statement.execute(change);
      }
      for (String table : Oracle.TABLES) {
        statement.execute(
            "COPY %s TO %s (FORMAT parquet, PARTITION_BY date)"
                .formatted(table, DuckDb.quote(folder.resolve(table))));
      }
    }
    return OutputFolder.of(folder);
  }

  static String sketchOf(long visitors) {
    CpcSketch sketch = new CpcSketch(16);
    LongStream.range(0, visitors).forEach(sketch::update);
    return "unhex('" + HexFormat.of().formatHex(sketch.toByteArray()) + "')";
  }

  private static String values(String table, Map<String, Object> row) {
    return row.values().stream()
        .map(
            value -> table.equals("uniques") && value instanceof Long n ? sketchOf(n) : cast(value))
        .collect(joining(",", "(", ")"));
  }

  private static String cast(Object value) {
    if (value == null) {
      return "NULL";
    }
    Object text = value instanceof LocalDateTime time ? ISO_LOCAL_DATE_TIME.format(time) : value;
    return DuckDb.quote(text) + "::" + TYPES.get(value.getClass());
  }
}
