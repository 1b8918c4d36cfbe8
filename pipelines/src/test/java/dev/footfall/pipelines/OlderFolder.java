package dev.footfall.pipelines;

import static dev.footfall.testing.FolderMatchers.agreesWith;
import static java.util.function.Predicate.not;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Iterables;
import dev.footfall.testing.Oracle;
import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.Row;
import dev.footfall.testing.Rows;
import dev.footfall.testing.Traffic;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.file.PathUtils;
import org.hamcrest.Matcher;

/**
 * What went into a committed output folder. The rows are stored beside it, so that it does not
 * depend on the generator of the day.
 *
 * @param read the rows of each run
 * @param forgotten a visitor who was erased before the last of those runs, or an id of nobody
 * @param later the rows of the days after them
 */
record OlderFolder(List<List<Row>> read, String forgotten, List<List<Row>> later) {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String ROWS = "rows.json.gz";

  static OlderFolder in(Path fixture) throws IOException {
    try (InputStream in = new GZIPInputStream(Files.newInputStream(fixture.resolve(ROWS)))) {
      return JSON.readValue(in, OlderFolder.class);
    }
  }

  void save(Path fixture) throws IOException {
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(fixture.resolve(ROWS)))) {
      JSON.writeValue(out, this);
    }
  }

  /** The answer for some rows under the folder's flags, which fill every part of the state. */
  Oracle oracle(Iterable<Row> rows) {
    Oracle oracle =
        Oracle.of(Iterables.filter(rows, row -> !forgotten.equals(DailyFolder.visitorOf(row))));
    return read.get(0).get(0).source() == Row.Source.ADOBE
        ? oracle.withKeep("browser").withTouches().withMetrics("event12").withGoal("event12")
        : oracle.withKeep("device").withTouches("referrer", "impression");
  }

  /**
   * Matches the fixture's folder once it has been continued. Version 1 keeps its defaults and
   * tables.
   */
  Matcher<OutputFolder> agreesOnceContinued(Path fixture, Iterable<Row> rows) {
    if (!fixture.getFileName().toString().startsWith("v1-")) {
      return agreesWith(oracle(rows));
    }
    JsonNode run = Iterables.getLast(OutputFolder.of(fixture.resolve("output")).manifests());
    JsonNode settled =
        run.has("watermark") ? run.get("watermark") : Iterables.getOnlyElement(run.get("horizons"));
    return agreesWith(
        oracle(rows)
            .withKeepCase()
            .withBots()
            .withAttributionByVisitor()
            .withUpgradeAt(Instant.parse(settled.asText())),
        Oracle.TABLES.stream()
            .filter(not(Set.of("touches", "channels", "identities")::contains))
            .toArray(String[]::new));
  }

  /** Writes this version's folders, at the given path with {@code -adobe} and {@code -table}. */
  public static void main(String[] arguments) throws IOException {
    write(Traffic.adobe(), Path.of(arguments[0] + "-adobe"));
    write(Traffic.table(), Path.of(arguments[0] + "-table"));
  }

  private static void write(Traffic traffic, Path fixture) throws IOException {
    List<List<Row>> days = new ArrayList<>(Rows.byDay(traffic.withDays(5).withHits(750)).values());
    String visitor = DailyFolder.visitorOf(days.get(0).get(0));
    OlderFolder older = new OlderFolder(days.subList(0, 3), visitor, days.subList(3, 5));
    Path scratch = Files.createTempDirectory("footfall-");
    DailyFolder daily = DailyFolder.in(scratch);
    List<String> flags = new ArrayList<>(older.oracle(List.of()).flags());
    // With no lateness, the horizon falls inside sessions and orders.
    flags.add("--allowedLateness=0s");
    daily.runEach(days.subList(0, 2), flags.toArray(String[]::new));
    daily.forget(List.of(visitor)).summary();
    daily.deliver("2", days.get(2));
    daily.analyze().summary();

    for (String path : daily.contents().keySet()) {
      if (path.endsWith(".json")) {
        removeFolderName(scratch, daily.output().resolve(path));
      }
    }
    PathUtils.copyDirectory(daily.output(), Files.createDirectories(fixture.resolve("output")));
    older.save(fixture);
    PathUtils.deleteDirectory(scratch);
  }

  private static void removeFolderName(Path scratch, Path file) throws IOException {
    String text = Files.readString(file).replace(scratch.toString(), "");
    ObjectNode stored = (ObjectNode) JSON.readTree(text);
    if (stored.has("commit")) {
      text = stored.put("md5", DigestUtils.md5Hex(stored.get("commit").toString())).toString();
    }
    Files.writeString(file, text);
  }
}
