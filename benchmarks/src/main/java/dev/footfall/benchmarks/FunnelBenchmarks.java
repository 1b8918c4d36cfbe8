package dev.footfall.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import com.google.common.math.DoubleMath;
import com.google.common.primitives.Doubles;
import dev.footfall.testing.internal.process.Launcher;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** {@code funnel} and {@code retention} beside SQL in DuckDB on the same table. */
final class FunnelBenchmarks {
  static final List<Benchmark> ALL =
      List.of(
          new Benchmark(
              "funnel",
              "funnel and retention on 20 million events, beside DuckDB",
              FunnelBenchmarks::run),
          new Benchmark(
              "funnel-ties",
              "one visitor's million events at one instant",
              FunnelBenchmarks::runTies));

  private static final String STEPS =
      "--steps=kind=product_view > event_name=add_to_cart > kind=conversion";

  private FunnelBenchmarks() {}

  private static void run(Bench bench) throws IOException, InterruptedException {
    int events = bench.flags().count("hits", 20_000_000);
    int runs = bench.flags().count("runs", 3);
    Path tables = analyzed(bench, "funnel-events.sql", events);
    MarkdownTable table =
        bench.table(
            MarkdownTable.format(events) + " events of 8 weeks, a 2 GB heap.",
            "command",
            "seconds",
            "DuckDB, seconds",
            "times as fast");
    for (List<String> command :
        List.of(List.of("funnel", STEPS), List.of("retention", "--period=week"))) {
      Path theirs = bench.scratch("answer.csv");
      String query =
          sql("funnel-people.sql")
                  .replace("$events", DuckDbJob.quote(tables.resolve("events/*/*.parquet")))
              + copy(sql(command.get(0) + ".sql"), theirs);
      double rival = Bench.median(runs, DuckDbSql.launcher(), theirs, query);
      Launcher footfall = footfall(tables, command);
      checkEqual(footfall.run().stdout(), Files.readString(theirs));
      double ours = Bench.median(runs, footfall, theirs);
      table.row(command.get(0), ours, rival, rival / ours);
    }
    bench.conclude("Footfall and DuckDB gave the same counts and medians.");
  }

  private static void runTies(Bench bench) throws IOException, InterruptedException {
    int most = bench.flags().count("hits", 1_000_000);
    MarkdownTable table = bench.table("One visitor, at one instant.", "events", "funnel, seconds");
    for (int events : List.of(most / 10, most)) {
      Path tables = analyzed(bench, "funnel-ties.sql", events);
      table.row(events, Bench.seconds(footfall(tables, List.of("funnel", STEPS))));
    }
  }

  private static Launcher footfall(Path tables, List<String> command) {
    return Bench.withHeap(Launcher.footfall(), "2g")
        .withArguments(command)
        .withArguments(List.of("--input=" + tables));
  }

  private static Path analyzed(Bench bench, String generator, int events)
      throws IOException, InterruptedException {
    Path input = bench.scratch("events.parquet");
    Path tables = bench.scratch("tables-" + events);
    Bench.seconds(DuckDbSql.launcher(), copy(sql(generator).replace("$count", "" + events), input));
    Bench.seconds(
        Launcher.footfall(),
        "analyze",
        "--input=" + input,
        "--output=" + tables,
        "--tables=events,identities");
    Bench.expectAllRead(tables, events);
    return tables;
  }

  private static String sql(String name) throws IOException {
    return Resources.toString(Resources.getResource(FunnelBenchmarks.class, name), UTF_8);
  }

  private static String copy(String query, Path file) {
    return "COPY (" + query + ") TO " + DuckDbJob.quote(file);
  }

  /** In the columns that DuckDB's answer has. */
  private static void checkEqual(String ours, String theirs) {
    List<List<String>> found = ours.lines().map(Splitter.on(',')::splitToList).toList();
    List<List<String>> expected = theirs.lines().map(Splitter.on(',')::splitToList).toList();
    boolean isEqual = found.size() == expected.size();
    for (int row = 1; isEqual && row < expected.size(); row++) {
      for (int column = 0; column < expected.get(0).size(); column++) {
        int ownColumn = found.get(0).indexOf(expected.get(0).get(column));
        isEqual &= isSame(found.get(row).get(ownColumn), expected.get(row).get(column));
      }
    }
    if (!isEqual) {
      throw new BenchmarkFailure("The answers differ:\n" + ours + "\n" + theirs);
    }
  }

  private static boolean isSame(String ours, String theirs) {
    Double number = Doubles.tryParse(ours);
    Double other = Doubles.tryParse(theirs);
    return (number == null || other == null)
        ? ours.equals(theirs)
        : DoubleMath.fuzzyEquals(number, other, 1e-5);
  }
}
