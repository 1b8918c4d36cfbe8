package dev.footfall.serving;

import static dev.footfall.serving.Commands.exactly;
import static dev.footfall.serving.Commands.refusal;
import static dev.footfall.serving.Commands.succeed;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.both;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.greaterThanOrEqualTo;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;
import static org.hamcrest.Matchers.lessThanOrEqualTo;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.startsWith;

import dev.footfall.folder.internal.Json;
import dev.footfall.serving.internal.query.Estimate;
import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.internal.DuckDb;
import dev.footfall.testing.internal.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The {@code uniques} command, on what {@code analyze} wrote. */
class UniquesTest {
  private static Shop shop;

  @TempDir Path folder;

  @BeforeAll
  static void analyze(@TempDir Path shared) throws IOException {
    shop = new Shop(shared).analyze(0, 3);
  }

  @ParameterizedTest
  @CsvSource({
    "site, 20",
    "site[2026-03-31], 10",
    "site[2026-03-30] & site[2026-03-31], 5",
    "site[2026-03-30..2026-03-31] - impression, 0",
    "site - impression(\"spring\"), 2",
    "click(\"spring\")[2026-04-01] | conversion, 4",
    "click(\"autumn\"), 0",
    "site[2025-01-01], 0",
    "site & site[2025-01-01], 0",
    "site[2025-01-01..2026-03-30], 10"
  })
  void smallSetsAreExact(String query, int size) {
    assertThat(
        succeed("uniques", shop.input(), "--account=shop", "--query=" + query), is(exactly(size)));
  }

  @Test
  void anAccountIsNeverGuessed() {
    assertThat(succeed("uniques", shop.input(), "--account=blog", "--query=site"), is(exactly(1)));
    assertThat(
        refusal("uniques", shop.input(), "--query=site"),
        allOf(containsString("blog, shop"), containsString("--account")));
    assertThat(
        refusal("uniques", shop.input(), "--query=site", "--account=shp"),
        containsString("no account shp"));
  }

  @Test
  void wrongFlagsAreNamed() {
    assertThat(refusal("uniques", shop.input()), containsString("--query is missing"));
    assertThat(refusal("uniques", "--query=site"), containsString("--input is missing"));
    assertThat(refusal("uniques", shop.input(), "--query=site|"), containsString("position 6"));
    assertThat(
        refusal("uniques", "--input=" + folder, "--query=site"), containsString("holds no tables"));
    assertThat(refusal("uniques", "--store=zookeeper", "--query=site"), containsString("hbase://"));
    assertThat(
        refusal(
            "uniques",
            "--store=hbase://127.0.0.1",
            "--hbaseConfig=" + folder.resolve("absent"),
            "--query=site"),
        containsString("--hbaseConfig"));
    assertThat(refusal("uniqes"), containsString("Did you mean uniques?"));
    assertThat(
        succeed("uniques", "--help"),
        allOf(containsString("--query"), not(containsString("--runner"))));
    assertThat(succeed("publish", "--help"), containsString("--runner"));
  }

  @Test
  void aDamagedFileOrSketchIsAnError() throws Exception {
    Shop damaged = new Shop(folder).analyze(0, 1);
    Path file = OutputFolder.of(damaged.tables()).files("uniques").get(0);
    Path copy = Files.copy(file, folder.resolve("copy.parquet"));
    Object[] query = {"uniques", damaged.input(), "--account=shop", "--query=site"};

    rewrite(copy, file, "* REPLACE (sketch[1:20] AS sketch)");
    assertThat(
        refusal(query),
        allOf(containsString(file.toString()), containsString("sketch cannot be read")));

    Files.write(file, Arrays.copyOf(Files.readAllBytes(copy), 300));
    assertThat(refusal(query), containsString(file + " is damaged"));

    // As another tool may write it.
    rewrite(copy, file, "* EXCLUDE (theta)");
    assertThat(succeed(query), startsWith("{\"size\":10,\"low\":10,"));
  }

  private static void rewrite(Path from, Path to, String columns) throws SQLException {
    try (Connection duckDb = DuckDb.connect();
        Statement sql = duckDb.createStatement()) {
      sql.execute(
          "COPY (SELECT %s FROM %s) TO %s"
              .formatted(columns, DuckDb.quote(from), DuckDb.quote(to)));
    }
  }

  @Test
  void aYearOfCustomers() throws Exception {
    succeed(
        "analyze",
        "--input=" + SharedData.find("online-retail/online-retail.csv.gz"),
        "--output=" + folder,
        "--columns=visitor_id:CustomerID,event_time:InvoiceDate,kind:=page_view",
        "--tables=uniques");
    String october = "site[2011-10-01..2011-10-31]";
    String november = "site[2011-11-01..2011-11-30]";

    Map<String, Integer> sizes =
        Map.of(
            "site[2010-12-01]",
            98,
            "site[2010-12-01..2010-12-07]",
            452,
            october,
            1425,
            november,
            1711,
            october + "|" + november,
            2446,
            october + "&" + november,
            690,
            october + "-" + november,
            735);

    // A server reads the year's files once.
    try (Served server = new Served("--input=" + folder)) {
      for (String query : sizes.keySet()) {
        assertThat(
            query, server.ok(Served.uniques("default", query)), is(exactly(sizes.get(query))));
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"standard, false", "large, true"})
  void largerSetsAreEstimatedUnlessTheSketchesAreLargeToo(String sketchSize, boolean isExact)
      throws IOException {
    StringBuilder rows = new StringBuilder("visitor_id,event_time\n");
    for (int i = 0; i < 12_000; i++) {
      rows.append(
          i < 6000 ? "v" + i + ",2026-03-01T10:00Z\n" : "v" + (i - 2000) + ",2026-03-02T10:00Z\n");
    }
    Path events = Files.writeString(folder.resolve("events.csv"), rows);
    Path out = folder.resolve("out");
    succeed(
        "analyze",
        "--input=" + events,
        "--output=" + out,
        "--tables=uniques",
        "--sketchSize=" + sketchSize);

    Estimate overlap =
        Json.read(
            succeed("uniques", "--input=" + out, "--query=site[2026-03-01]&site[2026-03-02]"),
            Estimate.class);

    assertThat(
        2000L, both(greaterThanOrEqualTo(overlap.low())).and(lessThanOrEqualTo(overlap.high())));
    assertThat(
        overlap.high() - overlap.low(),
        isExact ? is(0L) : both(greaterThan(0L)).and(lessThan(100L)));
  }
}
