package dev.footfall.benchmarks;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;

/**
 * The rival: DuckDB turning XDM messages into nested Parquet, a folder for each tenant and dataset.
 */
public final class DuckDbIngest {
  private DuckDbIngest() {}

  /** Takes the file of messages and the output folder. */
  public static void main(String[] args) throws SQLException {
    Properties settings = new Properties();
    settings.setProperty("autoinstall_known_extensions", "false");
    settings.setProperty("autoload_known_extensions", "false");
    settings.setProperty("preserve_insertion_order", "false");
    settings.setProperty("temp_directory", args[1] + "-spill");
    settings.setProperty("threads", Integer.toString(Runtime.getRuntime().availableProcessors()));
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:", settings);
        Statement statement = connection.createStatement()) {
      statement.execute(
          """
          COPY (SELECT header.imsOrgId AS tenant, header.datasetId AS dataset, unnest(body.xdmEntity)
                FROM read_json(%s, format = 'newline_delimited'))
          TO %s (FORMAT parquet, COMPRESSION zstd, COMPRESSION_LEVEL 1, PARTITION_BY (tenant, dataset))"""
              .formatted(DuckDbJob.quote(args[0]), DuckDbJob.quote(args[1])));
    }
  }
}
