package dev.footfall.testing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.footfall.testing.internal.DuckDb;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An output folder on disk, read as a user would read it: with DuckDB and Hive partitioning. Each
 * call sees the folder as it is then, and there is nothing to close.
 *
 * <p>Values are {@code String}, {@code Long}, {@code Integer}, {@code Double}, {@code BigDecimal},
 * {@code Boolean}, {@code Instant}, {@code LocalDateTime}, {@code LocalDate}, {@code byte[]} or
 * null.
 */
public final class OutputFolder {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final Path path;

  private OutputFolder(Path path) {
    this.path = path;
  }

  public static OutputFolder of(Path path) {
    return new OutputFolder(path);
  }

  public Path path() {
    return path;
  }

  /** The names of the tables that have a Parquet file. */
  public SortedSet<String> tables() {
    SortedSet<String> tables = new TreeSet<>();
    for (Path entry : list(path, 1)) {
      String name = entry.getFileName().toString();
      if (Files.isDirectory(entry) && !name.startsWith("_") && !files(name).isEmpty()) {
        tables.add(name);
      }
    }
    return tables;
  }

  /** A table's Parquet files, in name order. */
  public List<Path> files(String table) {
    return endingIn(".parquet", list(path.resolve(table), 2));
  }

  /** All of a table's rows, in no particular order. */
  public List<Map<String, Object>> table(String name) {
    return query("SELECT * FROM " + name);
  }

  /** The result of DuckDB SQL in which each table is known by its name. */
  public List<Map<String, Object>> query(String sql) {
    try (Connection connection = DuckDb.connect();
        Statement statement = connection.createStatement()) {
      for (String table : tables()) {
        if (sql.toLowerCase(Locale.ROOT).contains(table)) {
          statement.execute(
              "CREATE VIEW \"%s\" AS FROM read_parquet(%s, hive_partitioning = true)"
                  .formatted(table, DuckDb.quote(path.resolve(table) + "/**/*.parquet")));
        }
      }
      return DuckDb.rows(statement, sql);
    } catch (SQLException e) {
      throw new IllegalStateException(sql + " failed on " + this + ": " + e.getMessage(), e);
    }
  }

  /** The one value of a query that gives one row and one column. */
  public @Nullable Object value(String sql) {
    List<Map<String, Object>> rows = query(sql);
    if (rows.size() != 1 || rows.get(0).size() != 1) {
      throw new IllegalArgumentException(sql + " gave no single value but " + rows);
    }
    return rows.get(0).values().iterator().next();
  }

  /** The manifests of the runs, oldest first. */
  public List<JsonNode> manifests() {
    List<JsonNode> manifests = new ArrayList<>();
    for (Path file : endingIn(".json", list(path.resolve("_runs"), 1))) {
      try {
        manifests.add(JSON.readTree(file.toFile()));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return manifests;
  }

  /** The manifests' {@code counts}, summed over the runs. */
  public Map<String, Long> counts() {
    Map<String, Long> sums = new TreeMap<>();
    for (JsonNode manifest : manifests()) {
      for (Map.Entry<String, JsonNode> count : manifest.path("counts").properties()) {
        sums.merge(count.getKey(), count.getValue().asLong(), Long::sum);
      }
    }
    return sums;
  }

  private static List<Path> endingIn(String suffix, List<Path> files) {
    return files.stream().filter(file -> file.toString().endsWith(suffix)).toList();
  }

  private static List<Path> list(Path folder, int depth) {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> entries = Files.walk(folder, depth)) {
      return entries.skip(1).sorted().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public String toString() {
    return path.toString();
  }
}
