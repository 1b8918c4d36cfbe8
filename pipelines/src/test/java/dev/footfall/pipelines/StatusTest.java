package dev.footfall.pipelines;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;

import com.fasterxml.jackson.databind.JsonNode;
import dev.footfall.folder.internal.Json;
import dev.footfall.testing.Row;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code status} on a folder of batches. */
class StatusTest {
  private static final Instant NOON = Instant.parse("2026-03-01T12:00:00Z");

  @TempDir Path folder;
  private DailyFolder daily;

  @BeforeEach
  void makeFolders() throws IOException {
    daily = DailyFolder.in(folder);
  }

  @Test
  void itTellsOfTheLastRunAccountsRejectsAndFiles() throws IOException {
    daily.runEach(
        List.of(
            List.of(
                event("shop", NOON),
                event("shop", NOON.plus(Duration.ofDays(3))),
                event("shop", NOON.plus(Duration.ofDays(5))),
                event("shop", NOON.plus(Duration.ofDays(5).plusMinutes(7))),
                event("blog", NOON),
                event("blog", NOON).with("revenue", "much"))));
    Map<String, String> before = daily.contents();

    JsonNode status = Json.MAPPER.readTree(daily.on("status", "--format=json").summary());

    assertThat(status.at("/last_run/read").asInt(), is(6));
    assertThat(status.at("/accounts/shop/newest_event").asText(), is("2026-03-06T12:07:00Z"));
    assertThat(
        status.at("/accounts/shop/gaps").findValuesAsText("to"),
        contains("2026-03-03", "2026-03-05"));
    assertThat(status.at("/accounts/blog/gaps").size(), is(0));
    assertThat(
        status.at("/tables/events/files").asInt(), is(daily.tables().files("events").size()));
    assertThat(
        daily.on("status").summary(),
        allOf(
            containsString("Last run: 1, analyze, finished"),
            containsString("no events on 2026-03-02 to 2026-03-03, 2026-03-05"),
            containsString("Rejects 1 bad_number"),
            containsString("events, in 3 days")));
    assertThat(daily.contents(), is(before));
  }

  @ParameterizedTest
  @ValueSource(strings = {"all", "sessions"})
  void oneStaleAccountIsAnAlarmWhateverAWrongClockSays(String tables) throws IOException {
    Instant now = Instant.now();
    daily.runEach(
        List.of(
            List.of(
                event("shop", now.minus(Duration.ofHours(2))),
                event("blog", now.minus(Duration.ofHours(50))),
                event("blog", now.plus(Duration.ofHours(5))),
                event("blog", now.plus(Duration.ofDays(400))))),
        "--tables=" + tables);

    CommandResult stale = daily.on("status", "--maxAge=36h");

    assertThat(stale.status(), is(1));
    assertThat(stale.out(), containsString("2d 2h ago"));
    assertThat(stale.err().lines().toList(), contains(containsString("over 36h old for blog (")));
    daily.on("status", "--maxAge=3d").summary();
    daily.on("status", "--maxAge=36h", "--account=shop").summary();
    assertThat(daily.on("status", "--maxAge=3d", "--account=shpo").status(), is(1));
  }

  @Test
  void wrongFlagsAndFoldersAreRefused() throws IOException {
    assertThat(daily.on("status").refusal(), containsString("holds no run of analyze"));
    daily.runEach(List.of(List.of(event("shop", NOON))));
    assertThat(daily.on("status", "--format=xml").refusal(), containsString("text, json"));
    assertThat(daily.on("status", "--maxAge=36").refusal(), containsString("a duration"));
    assertThat(daily.on("status", "--askKafka").refusal(), containsString("stream's folder"));
  }

  private static Row event(String account, Instant time) {
    return Row.event("ann", time).with("account", account);
  }
}
