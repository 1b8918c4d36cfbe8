package dev.footfall.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.footfall.testing.AdobeFeed;
import dev.footfall.testing.Row;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/** The rival: DuckDB computing three of {@code analyze}'s tables from a generated wide feed. */
public final class DuckDbJob {
  static final List<String> TABLES = List.of("sessions", "conversions", "attribution");

  /** Numbers are parsed as the file is read, and make smaller keys than text. */
  private static final Map<String, String> TYPES =
      Map.ofEntries(
          Map.entry("post_visid_high", "UBIGINT"),
          Map.entry("post_visid_low", "UBIGINT"),
          Map.entry("hitid_high", "UBIGINT"),
          Map.entry("hitid_low", "UBIGINT"),
          Map.entry("post_cust_hit_time_gmt", "BIGINT"),
          Map.entry("visit_start_time_gmt", "BIGINT"),
          Map.entry("visit_num", "INTEGER"),
          Map.entry("visit_page_num", "INTEGER"),
          Map.entry("date_time", "TIMESTAMP"),
          Map.entry("exclude_hit", "TINYINT"),
          Map.entry("hit_source", "TINYINT"),
          Map.entry("customer_perspective", "TINYINT"),
          Map.entry("duplicate_purchase", "TINYINT"),
          Map.entry("va_instance_event", "TINYINT"));

  private DuckDbJob() {}

  /** Takes the feed's folder and the output folder. */
  public static void main(String[] args) throws IOException, SQLException {
    run(Path.of(args[0]), Path.of(args[1]));
  }

  static void run(Path feed, Path output) throws IOException, SQLException {
    Files.createDirectories(output);
    Properties settings = new Properties();
    settings.setProperty("autoinstall_known_extensions", "false");
    settings.setProperty("autoload_known_extensions", "false");
    settings.setProperty("temp_directory", output.resolve("_spill").toString());
    settings.setProperty("threads", Integer.toString(Runtime.getRuntime().availableProcessors()));
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:", settings);
        Statement statement = connection.createStatement()) {
      for (String step : script(feed, output).split(";\n", 0)) {
        statement.execute(step);
      }
    }
  }

  private static String script(Path feed, Path output) throws IOException {
    Map<String, String> values = new HashMap<>();
    values.put("account", quote(Row.SUITE));
    values.put("files", quote(feed.resolve("*.tsv.gz")));
    values.put(
        "columns",
        AdobeFeed.create().wide().columns().stream()
            .map(name -> quote(name) + ": " + quote(TYPES.getOrDefault(name, "VARCHAR")))
            .collect(joining(", ", "{", "}")));
    return script("three-tables.sql", values, output);
  }

  /** A script that writes the three tables, with its other blanks filled. */
  static String script(String name, Map<String, String> blanks, Path output) throws IOException {
    Map<String, String> values = new HashMap<>(blanks);
    TABLES.forEach(table -> values.put(table, quote(output.resolve(table))));
    try (InputStream in = requireNonNull(DuckDbJob.class.getResourceAsStream(name))) {
      String script = new String(in.readAllBytes(), UTF_8);
      for (Map.Entry<String, String> value : values.entrySet()) {
        script = script.replace("${" + value.getKey() + "}", value.getValue());
      }
      return script;
    }
  }

  static String quote(Object text) {
    return "'" + text.toString().replace("'", "''") + "'";
  }
}
