package dev.footfall.pipelines;

import static dev.footfall.pipelines.CommandResult.lines;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasItems;
import static org.hamcrest.Matchers.is;

import dev.footfall.testing.AdobeFeed;
import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.Row;
import dev.footfall.testing.Rows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VisitorsTest {
  private static final String EVENTS =
      """
      visitor_id,event_time,account,order_id,product_id,quantity,revenue,site_section
      ann,2022-05-01 10:00:00,,,,,,news
      ann,2022-05-01 10:10:00,,1,hat,1,20,
      ann,2022-12-31 23:55:00,,,,,,shop
      ann,2023-01-01 00:05:00,,,,,,help
      ann,2023-06-01 10:00:00,,2,hat,-1,-20,
      bob,2022-07-01 10:00:00,,,,,,news
      bob,2024-03-31 23:59:59,,3,hat,1,30,shop
      cat,2024-04-01 00:00:00,,4,cap,1,5,
      dan,2024-04-01 00:00:00,,5,hat,1,5,
      dan,2024-04-01 00:00:00,,5,coat,-1,-50,
      ann,2024-02-01 00:00:00,app,,,,,
      ,2024-02-01 00:00:00,,6,hat,1,99,
      """;

  @TempDir static Path shared;
  private static Path tables;

  @TempDir Path out;

  @BeforeAll
  static void analyze() throws IOException {
    tables = shared.resolve("tables");
    CommandResult.output(
        "analyze",
        Files.writeString(shared.resolve("events.csv"), EVENTS),
        tables,
        "--keep=site_section");
  }

  @Test
  void putsEachYearBesideTheOneBefore() {
    String summary = CommandResult.of("visitors", tables, out).summary();
    OutputFolder result = OutputFolder.of(out);
    assertThat(
        lines(
            result,
            """
            SELECT account, visitor_id, year, sessions, page_views, duration_seconds, orders, revenue,
              first_section, latest_section, prev_sessions, prev_revenue, prev_latest_section
            FROM visitors WHERE visitor_id < 'c' ORDER BY ALL
            """),
        contains(
            "app ann 2024 1 1 0 0 0 null null 0 0 null",
            "default ann 2022 2 3 1200 1 20 news help 0 0 null",
            "default ann 2023 0 0 0 0 -20 null null 2 20 help",
            "default ann 2024 0 0 0 0 0 null null 0 -20 null",
            "default bob 2022 1 1 0 0 0 news news 0 0 null",
            "default bob 2023 0 0 0 0 0 null null 1 0 news",
            "default bob 2024 1 0 0 1 30 shop shop 0 0 null"));
    assertThat(
        lines(
            result,
            "SELECT first_seen, last_seen, prev_first_seen FROM visitors WHERE year < 2024 ORDER BY visitor_id, year"),
        hasItems(
            "2022-05-01T10:00:00Z 2023-01-01T00:05:00Z null", "null null 2022-07-01T10:00:00Z"));
    assertThat(
        summary, containsString("Visitors: 5 year active lapsed 2024 3 0 2023 0 2 2022 2 0"));
  }

  @ParameterizedTest
  @CsvSource({
    "any, 2022-01-01, 2024-12-31, ann bob cat",
    "hat, 2022-01-01, 2024-12-31, ann bob",
    "hat, 2023-01-01, 2024-03-31, bob",
    "any, 2024-04-01, 2024-04-01, cat",
    "any, 2030-01-01, 2030-01-01, ''",
    "coat, 2022-01-01, 2024-12-31, ''"
  })
  void keepsAPeriodsBuyers(String product, String from, String to, String expected) {
    OutputFolder result =
        CommandResult.output(
            "visitors", tables, out, "--bought=" + product, "--from=" + from, "--to=" + to);
    assertThat(
        String.join(" ", lines(result, "SELECT DISTINCT visitor_id FROM visitors ORDER BY 1")),
        is(expected));
  }

  @Test
  void sectionsFollowAdobesHitOrderWithinASecond() throws IOException {
    Instant noon = Instant.parse("2026-03-01T12:00:00Z");
    List<Row> hits = new ArrayList<>();
    for (int hit = 1; hit <= 12; hit++) {
      hits.add(Row.hit("1:2", noon).inVisit(1, noon, hit).with("post_channel", "s" + hit * 5 % 13));
    }
    AdobeFeed.create().write(out.resolve("feed"), Rows.shuffle(hits, 1));
    Path folder = out.resolve("tables");
    CommandResult.output("analyze", out.resolve("feed"), folder, "--keep=post_channel");
    assertThat(
        lines(
            CommandResult.output("visitors", folder, folder),
            "SELECT first_section, latest_section FROM visitors"),
        contains("s5 s8"));
  }

  @Test
  void saysHowToGetSectionsAndIgnoresWrongClocks() throws IOException {
    Path file =
        Files.writeString(
            out.resolve("few.csv"), "visitor_id,event_time\na,2024-01-01\nb,2999-01-01\n");
    Path folder = out.resolve("tables");
    OutputFolder result = CommandResult.output("analyze", file, folder);
    assertThat(
        CommandResult.of("visitors", folder, folder).summary(),
        containsString("--keep=post_channel"));
    assertThat(
        lines(result, "SELECT visitor_id, year FROM visitors ORDER BY 1"),
        contains("a 2024", "b 2999"));
  }

  @Test
  void replacesItsOutputOnlyWhenItSucceeds() {
    String count = "SELECT count(DISTINCT visitor_id) FROM visitors";
    OutputFolder result = CommandResult.output("visitors", tables, out);
    assertThat(
        CommandResult.of("visitors", tables, out, "--section=site_secton").refusal(),
        containsString("Did you mean site_section?"));
    assertThat(result.value(count), is(4L));
    assertThat(CommandResult.output("visitors", tables, out, "--bought=cap").value(count), is(1L));
  }

  @Test
  void refusesWrongFlagsAndFolders() {
    assertThat(
        CommandResult.of("visitors", out, out).refusal(),
        containsString("holds no run of analyze"));
    assertThat(
        CommandResult.of("visitors", tables, out, "--from=2024-01-01").refusal(),
        containsString("--bought"));
    assertThat(
        CommandResult.of("visitors", tables, out, "--bought=any", "--to=1/2/2024").refusal(),
        containsString("--to=1/2/2024 is not a day"));
  }
}
