package dev.footfall.pipelines;

import static dev.footfall.pipelines.CommandResult.lines;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.hasItems;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.startsWith;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every value in the rows that are to be erased holds the word "secret", and no other does. */
class ForgetUsersTest {
  private static final String HEADER =
      "visitor_id,user_id,event_time,event_id,campaign,order_id,product_id,quantity,revenue\n";

  /** The horizon falls at about 12:00 on the second day, among open sessions and orders. */
  private static final List<String> DAYS =
      List.of(
          """
          secret-phone,,2026-03-01T08:00:00Z,,secret-ad,,,,
          secret-phone,secret-ann,2026-03-01T10:00:00Z,,,,,,
          secret-desk,secret-ann,2026-03-01T11:00:00Z,,,secret-1,secret-mug,1,100
          ,secret-ann,2026-03-01T12:00:00Z,,,secret-2,secret-tea,2,50
          ,,2026-03-01T12:00:01Z,,,secret-2,secret-pot,1,5
          secret-shared,bob,2026-03-01T13:00:00Z,,,,,,
          secret-shared,secret-ann,2026-03-01T15:00:00Z,,,,,,
          secret-bad,secret-ann,secret-time,,,,,,
          bobs,bob,2026-03-01T16:00:00Z,,spring,,,,
          bobs,,2026-03-01T16:05:00Z,,,7,mug,1,20
          ,cat,2026-03-01T17:00:00Z,,,8,tea,1,30
          """,
          """
          ,,2026-03-02T09:00:00Z,,,secret-2,secret-pot,-1,-5
          ,,2026-03-02T09:30:00Z,,,secret-1,secret-mug,-1,-10
          ,secret-ann,2026-03-02T11:50:00Z,,,,secret-cup,1,3
          ,secret-ann,2026-03-02T11:51:00Z,secret-event,secret-push,,,,
          ,secret-ann,2026-03-02T11:51:30Z,,secret-mail,,,,
          secret-tablet,secret-ann,2026-03-02T11:52:00Z,,secret-ad,secret-3,secret-mug,1,9
          ,secret-ann,2026-03-02T12:30:00Z,,,secret-4,secret-tea,1,4
          secret-late,secret-ann,2026-03-02T12:40:00Z,,,secret-5,secret-tea,1,4
          bobs,,2026-03-02T13:00:00Z,,,,,,
          """
              + crowdAt("2026-03-02T13:00:00Z"));

  private static final String LATER = "bobs,,2026-03-04T13:00:00Z,,,9,mug,1,20\n";

  @TempDir Path folder;
  private DailyFolder daily;

  @BeforeEach
  void makeFolders() throws IOException {
    daily = DailyFolder.in(folder);
  }

  /** Enough rows to move the horizon. */
  private static String crowdAt(String time) {
    return IntStream.range(0, 40)
        .mapToObj(i -> "crowd" + i + ",," + time + ",,,,,,\n")
        .collect(Collectors.joining());
  }

  private static CommandResult run(DailyFolder in, String rows, String... flags)
      throws IOException {
    Files.writeString(
        in.inbox().resolve(Integer.toHexString(rows.hashCode()) + ".csv"), HEADER + rows);
    return in.analyze(flags);
  }

  private void runDays(UnaryOperator<String> change, String... flags) throws IOException {
    for (String day : DAYS) {
      run(daily, change.apply(day), flags).summary();
    }
  }

  private DailyFolder othersAlone(List<String> days) throws IOException {
    DailyFolder others = DailyFolder.in(folder.resolve("others"));
    run(
            others,
            String.join("", days)
                .lines()
                .filter(row -> !row.contains("secret"))
                .collect(Collectors.joining("\n")))
        .summary();
    return others;
  }

  private void assertHasTablesOf(DailyFolder expected) {
    for (String table :
        List.of(
            "events",
            "sessions",
            "conversions",
            "items",
            "attribution",
            "touches",
            "identities",
            "daily",
            "hourly",
            "channels",
            "product_stats")) {
      String sql = "SELECT COLUMNS(c -> c <> 'is_open') FROM " + table + " ORDER BY ALL";
      assertThat(table, lines(daily.tables(), sql), is(lines(expected.tables(), sql)));
    }
  }

  @Test
  void nothingOfAUserIsLeftInAnyFileOrComesBack() throws IOException {
    runDays(day -> day, "--allowedLateness=1h");
    CommandResult.of("visitors", daily.output(), daily.output(), "--per=person").summary();
    assertThat(
        daily.filesWith("secret"),
        hasItems(
            containsString("/order-"),
            containsString("/person-"),
            containsString("/totals"),
            startsWith("rejects/"),
            startsWith("visitors/")));

    assertThat(
        daily.forgetUsers(List.of("user_id", "secret-ann")).summary(),
        containsString(
            "Users: 1 erased, 0 erased before, 0 not found. Their devices: 5 erased, 1 of them shared"));
    assertThat(daily.filesWith("secret"), is(empty()));
    assertHasTablesOf(othersAlone(DAYS));
    assertThat(
        lines(daily.tables(), "SELECT person_id FROM visitors WHERE person_id NOT LIKE 'crowd%'"),
        contains("cat"));

    String back =
        """
        secret-new,,2026-03-03T08:00:00Z,,secret-ad,,,,
        secret-new,secret-ann,2026-03-03T08:05:00Z,,,,,,
        secret-new,bob,2026-03-03T08:10:00Z,,,,,,
        ,,2026-03-03T09:00:00Z,,,secret-3,,,-9
        """;
    assertThat(run(daily, back + LATER).summary(), containsString("Their devices: 1 erased"));
    DailyFolder others =
        new DailyFolder(folder.resolve("others/inbox"), folder.resolve("others/out"));
    run(others, LATER).summary();
    assertThat(daily.filesWith("secret"), is(empty()));
    assertHasTablesOf(others);

    String another =
        """
        secret-newer,,2026-03-01T08:00:00Z,,secret-ad,,,,
        secret-newer,secret-ann,2026-03-03T08:05:00Z,,,,,,
        """;
    assertThat(
        run(daily, another, "--rebuild").summary(), containsString("Their devices: 1 erased"));
    assertThat(daily.filesWith("secret"), is(empty()));
    assertHasTablesOf(others);
  }

  @ParameterizedTest
  @ValueSource(strings = {"sessions", "identities", "conversions,items"})
  void devicesAreFoundInWhateverTheFolderHas(String tables) throws IOException {
    // Only the events table could say whose an event id with no visitor was.
    runDays(day -> day.replace("secret-event", ""), "--allowedLateness=1h", "--tables=" + tables);

    assertThat(
        daily.forgetUsers(List.of("secret-ann")).summary(),
        containsString("Their devices: 5 erased"));
    // With no events table, the totals keep the names of campaigns.
    assertThat(
        daily.filesWith("secret").stream().filter(path -> !path.endsWith("/totals.state")).toList(),
        is(empty()));
  }

  @Test
  void aVisitorLeavesTheStatesOfItsOrdersAndItsPerson() throws IOException {
    String rows =
        """
        secret-desk,bob,2026-03-01T08:00:00Z,,secret-ad,,,,
        secret-desk,bob,2026-03-01T08:05:00Z,,,secret-1,secret-mug,1,100
        secret-only,secret-ann,2026-03-01T09:00:00Z,,secret-ad,secret-2,secret-mug,1,5
        bobs,bob,2026-03-01T07:00:00Z,,spring,,,,
        """
            + crowdAt("2026-03-03T07:00:00Z");
    run(daily, rows).summary();
    assertThat(
        daily.filesWith("secret"), hasItems(containsString("/order-"), containsString("/person-")));
    Path visitors = Files.writeString(folder.resolve("ids.txt"), "secret-desk\nsecret-only");

    assertThat(
        daily.forgetUsers(List.of("nobody"), "--visitors=" + visitors).summary(),
        allOf(
            containsString("Visitors: 2 erased"),
            containsString("Users: 0 erased, 0 erased before, 1 not")));
    assertThat(daily.filesWith("secret"), is(empty()));
    run(daily, LATER).summary();
    assertHasTablesOf(othersAlone(List.of(rows, LATER)));
  }

  @Test
  void aClerksRefundGoesAndItsBuyerStays() throws IOException {
    String rows =
        """
        bobs,bob,2026-03-01T08:00:00Z,,spring,1,mug,2,100
        ,secret-clerk,2026-03-01T12:00:00Z,,,1,mug,-1,-50
        ,cat,2026-03-01T09:00:00Z,,,2,tea,1,30
        ,secret-clerk,2026-03-01T12:00:00Z,,,2,tea,-1,-30
        """
            + crowdAt("2026-03-04T07:00:00Z");
    run(daily, rows).summary();

    assertThat(
        daily.forgetUsers(List.of("secret-clerk")).summary(),
        allOf(containsString("Users: 1 erased"), not(containsString("devices"))));
    assertThat(daily.filesWith("secret"), is(empty()));
    assertHasTablesOf(othersAlone(List.of(rows)));
  }

  @Test
  void idsThatMatchNobodyExit2AndAreKeptOut() throws IOException {
    run(daily, "ann,,2026-03-01T08:00:00Z,,,,,,\n").summary();

    assertThat(
        daily.forgetUsers(List.of("ann")).refusal(),
        allOf(containsString("No user has the id on line 1"), containsString("None of the ids")));
    run(daily, "desk,ann,2026-03-02T08:00:00Z,,,,,,\nann,,2026-03-02T08:00:00Z,,,,,,\n").summary();
    assertThat(lines(daily.tables(), "SELECT visitor_id FROM events"), contains("ann", "ann"));
    assertThat(
        DailyFolder.run("forget", "--input=" + daily.output()).refusal(),
        containsString("--users=FILE"));
  }
}
