package dev.footfall.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.footfall.testing.internal.DuckDb;
import dev.footfall.testing.internal.process.Await;
import dev.footfall.testing.internal.process.Launcher;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** One 30-day union intersected with another: over HTTP, and exactly in DuckDB's memory. */
final class WarmServer {
  private static final String QUERY =
      "site[2026-03-01..2026-03-30] & impression[2026-03-01..2026-03-30]";
  private static final String EXACT =
      """
      SELECT count(*) FROM (
        SELECT 1 FROM events WHERE date BETWEEN '2026-03-01' AND '2026-03-30'
        GROUP BY visitor_id HAVING bool_or(kind = 'site') AND bool_or(kind = 'impression'))
      """;
  private static final int WARM_UPS = 100;
  private static final int REQUESTS = 500;

  private WarmServer() {}

  /** A count, and the sorted milliseconds that it took each time. */
  private record Timed(long count, List<Double> millis) {
    double percentile(int percent) {
      return millis.get((millis.size() * percent - 1) / 100);
    }
  }

  private interface Counter {
    long count() throws IOException, InterruptedException, SQLException;
  }

  static void run(Bench bench) throws IOException, InterruptedException {
    int events = bench.flags().count("hits", 50_000_000);
    ServingBenchmarks.withServingJar("SketchedEvents", events, bench.scratch(""));
    try {
      Timed exact = inDuckDb(events, bench.flags().count("runs", 3));
      MarkdownTable table =
          bench.table(
              MarkdownTable.format(events) + " events.",
              "counted by",
              "visitors",
              "median ms",
              "99th percentile ms",
              "times as fast");
      table.row("DuckDB", exact.count(), exact.percentile(50), "", 1.0);
      for (String size : List.of("standard", "large")) {
        Timed served = inServer(bench.scratch(size));
        if (Math.abs(served.count() - exact.count()) > 0.05 * exact.count()) {
          throw new BenchmarkFailure("The server counted " + served.count());
        }
        table.row(
            "serve, " + size + " sketches",
            served.count(),
            served.percentile(50),
            served.percentile(99),
            exact.percentile(50) / served.percentile(50));
      }
    } catch (SQLException e) {
      throw new IOException(e);
    }
  }

  private static Timed inDuckDb(int events, int runs)
      throws IOException, InterruptedException, SQLException {
    try (Connection connection = DuckDb.connect();
        Statement sql = connection.createStatement()) {
      sql.execute(String.format(Locale.ROOT, SketchedEvents.SQL, events));
      return time(
          0,
          runs,
          () -> {
            try (ResultSet result = sql.executeQuery(EXACT)) {
              return result.next() ? result.getLong(1) : 0;
            }
          });
    }
  }

  private static Timed inServer(Path tables)
      throws IOException, InterruptedException, SQLException {
    try (Launcher.Running server =
        Launcher.footfall().start("serve", "--input=" + tables, "--httpPort=0")) {
      Await.until("the server was up", server, () -> server.stdout().endsWith("\n"));
      String address = server.stdout().replace("Serving at ", "").strip();
      URI query = URI.create(address + "/api/uniques?query=" + URLEncoder.encode(QUERY, UTF_8));
      ObjectMapper json = new ObjectMapper();
      return time(WARM_UPS, REQUESTS, () -> json.readTree(query.toURL()).get("size").asLong());
    }
  }

  private static Timed time(int warmUps, int runs, Counter counter)
      throws IOException, InterruptedException, SQLException {
    long count = 0;
    List<Double> millis = new ArrayList<>();
    for (int run = 0; run < warmUps + runs; run++) {
      long start = System.nanoTime();
      count = counter.count();
      millis.add((System.nanoTime() - start) / 1e6);
    }
    return new Timed(count, millis.stream().skip(warmUps).sorted().toList());
  }
}
