package dev.footfall.runners;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.hasItems;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import com.google.common.collect.Lists;
import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.internal.Checkout;
import dev.footfall.testing.internal.DuckDb;
import dev.footfall.testing.internal.process.Launcher;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Spark SQL, with its own Parquet reader, sees in each table what DuckDB sees. */
@Tag("clusters")
class SparkSqlIT {
  private static final String[] TABLES = {
    "events",
    "sessions",
    "conversions",
    "items",
    "attribution",
    "touches",
    "daily",
    "hourly",
    "channels",
    "campaigns",
    "product_stats",
    "uniques",
    "rejects"
  };

  @TempDir Path folder;

  @Test
  void everyTableKeepsItsTypesAndValuesThroughSpark() throws Exception {
    Path samples = Checkout.root().resolve("samples");
    Path badRow =
        Files.writeString(
            folder.resolve("bad.csv"),
            "visitor_id,event_time\nann,2026-03-01T12:00:00Z\nbob,never\n");
    OutputFolder analyzed = analyze("feed", "--input=" + samples.resolve("feed"));
    List<Path> tables = new ArrayList<>(ingest());
    assertThat(tables, not(empty()));
    for (OutputFolder each :
        List.of(
            analyzed,
            analyze(
                "ads",
                "--sources=" + samples.resolve("ads/sources.json"),
                "--account=shop",
                "--spend=" + samples.resolve("ads/spend.csv")),
            analyze("bad", "--input=" + badRow, "--maxRejectShare=1", "--tables=rejects"))) {
      each.tables().forEach(name -> tables.add(each.path().resolve(name)));
    }
    assertThat(
        tables.stream().map(table -> table.getFileName().toString()).toList(), hasItems(TABLES));
    StringBuilder script = new StringBuilder();
    for (Path table : tables) {
      script.append(
          "INSERT OVERWRITE DIRECTORY '%s' USING parquet SELECT * FROM parquet.`%s`;%n"
              .formatted(copyOf(table), table));
    }
    script.append("SELECT sum(revenue) FROM parquet.`%s/conversions`;".formatted(analyzed.path()));

    String printed = sparkSql(script.toString());

    assertThat(
        printed.strip(), is(analyzed.value("SELECT sum(revenue)::VARCHAR FROM conversions")));
    try (Connection connection = DuckDb.connect();
        Statement sql = connection.createStatement()) {
      for (Path table : tables) {
        String own =
            "FROM read_parquet('"
                + table
                + "/**/*.parquet', hive_partitioning = true, union_by_name = true)";
        String copy = "FROM '" + copyOf(table) + "/*.parquet'";
        // Spark has no type for JSON but text.
        String types =
            "SELECT column_name, replace(column_type, 'JSON', 'VARCHAR') AS type FROM (DESCRIBE %s) ORDER BY 1";
        assertThat(
            own,
            DuckDb.rows(sql, types.formatted(copy)),
            is(DuckDb.rows(sql, types.formatted(own))));
        String unmatched = "(%s EXCEPT ALL %s) UNION ALL (%2$s EXCEPT ALL %1$s)";
        assertThat(own, DuckDb.rows(sql, unmatched.formatted(own, copy)), empty());
      }
    }
  }

  private Path copyOf(Path table) {
    return folder.resolve("copies").resolve(folder.relativize(table));
  }

  private OutputFolder analyze(String name, String... flags) throws Exception {
    FaultScenarios.succeed(Lists.asList("analyze", "--output=" + folder.resolve(name), flags));
    return OutputFolder.of(folder.resolve(name));
  }

  /** Gives each dataset's folder, and that of the dead letters. */
  private List<Path> ingest() throws Exception {
    Path samples = Files.createDirectories(folder.resolve("samples")).resolve("ingest");
    PathUtils.copyDirectory(Checkout.root().resolve("samples/ingest"), samples);
    FaultScenarios.succeed(
        List.of(
            "ingest",
            "--input=" + samples.resolve("messages.jsonl"),
            "--tenants=" + samples.resolve("tenants.json"),
            "--schemas=" + samples.resolve("schemas"),
            "--badOutput=" + folder.resolve("out/ingest")));
    try (Stream<Path> files = Files.walk(folder.resolve("out"))) {
      return files
          .filter(file -> file.toString().endsWith(".parquet"))
          .map(file -> Path.of(file.getParent().toString().replaceFirst("/\\w+=.*", "")))
          .distinct()
          .toList();
    }
  }

  private String sparkSql(String script) throws IOException, InterruptedException {
    Launcher.Result result =
        ClusterSetup.script("SPARK_HOME", "spark-sql", "-S", "--master", "local[1]")
            .run(
                "--driver-java-options",
                QuickStart.JVM_FLAG + " -Dderby.system.home=" + folder,
                "--conf=spark.ui.enabled=false",
                "--conf=spark.sql.warehouse.dir=" + folder.resolve("warehouse"),
                "--conf=spark.sql.parquet.mergeSchema=true",
                "--conf=spark.sql.parquet.outputTimestampType=TIMESTAMP_MICROS",
                "-f",
                Files.writeString(folder.resolve("script.sql"), script).toString());
    ClusterSetup.succeed(result);
    return result.stdout();
  }
}
