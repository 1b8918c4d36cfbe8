package dev.footfall.benchmarks;

import dev.footfall.testing.internal.process.Launcher;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** Runs its arguments as DuckDB statements, in a process of its own. */
public final class DuckDbSql {
  private DuckDbSql() {}

  /** Takes the statements. */
  public static void main(String[] args) throws SQLException {
    try (Connection connection =
            DriverManager.getConnection(
                "jdbc:duckdb:;autoinstall_known_extensions=false;autoload_known_extensions=false");
        Statement statement = connection.createStatement()) {
      for (String sql : args) {
        statement.execute(sql);
      }
    }
  }

  static Launcher launcher() {
    return Launcher.of(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "-cp",
        System.getProperty("java.class.path"),
        DuckDbSql.class.getName());
  }
}
