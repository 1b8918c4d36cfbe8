package dev.footfall.pipelines;

import static dev.footfall.pipelines.CommandResult.lines;
import static dev.footfall.testing.FolderMatchers.agreesWith;
import static dev.footfall.testing.FolderMatchers.hasCountsThatAddUp;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.matchesPattern;
import static org.hamcrest.Matchers.not;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.footfall.folder.internal.Commit;
import dev.footfall.folder.internal.Json;
import dev.footfall.folder.internal.LostRaceException;
import dev.footfall.folder.internal.ResultFolder;
import dev.footfall.testing.Oracle;
import dev.footfall.testing.Row;
import dev.footfall.testing.Rows;
import dev.footfall.testing.TableFile;
import dev.footfall.testing.Traffic;
import dev.footfall.testing.internal.server.KafkaServer;
import dev.footfall.testing.internal.server.TopicWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A stream and batches take turns in one folder. */
@Timeout(180)
class SharedFolderTest {
  private static final Instant NOON = Instant.parse("2026-03-01T12:00:00Z");
  private static final TableFile JSON = TableFile.jsonLines();

  @AutoClose private static KafkaServer kafka;

  @TempDir Path folder;
  private DailyFolder daily;
  private final String topic = "t" + UUID.randomUUID();

  @BeforeAll
  static void startKafka(@TempDir Path data) throws Exception {
    kafka = KafkaServer.start(data);
  }

  @BeforeEach
  void makeFolders() throws IOException {
    daily = DailyFolder.in(folder);
  }

  @Test
  void aBatchAStreamAnErasureABatchAndAStreamEqualTheOracle() throws IOException {
    List<List<Row>> pieces = Rows.cut(Traffic.table().withDays(8).withHits(3_000).rows(), 4, 11);
    daily.deliver("0", pieces.get(0));
    daily.analyze("--allowedLateness=3h", "--buckets=3").summary();
    stream(pieces.get(1), "--buckets=2").summary();
    assertThat(daily.tables(), agreesWith(Oracle.of(Iterables.concat(pieces.subList(0, 2)))));

    List<String> ids =
        lines(
            daily.tables(),
            "SELECT visitor_id FROM events GROUP BY 1 HAVING md5(visitor_id) < '6' AND count(user_id) = 0 AND count(order_id) = 0");
    daily.forget(ids).summary();
    daily.deliver("2", pieces.get(2));
    daily.analyze().summary();
    stream(pieces.get(3)).summary();

    Oracle others =
        Oracle.of(
            Iterables.filter(
                Iterables.concat(pieces), row -> !ids.contains(DailyFolder.visitorOf(row))));
    assertThat(ids, not(empty()));
    assertThat(daily.tables(), allOf(agreesWith(others), hasCountsThatAddUp()));
    assertThat(daily.lastManifest().at("/flags/allowedLateness").asText(), is("5m"));
    assertThat(
        daily.contents().keySet().stream().filter(path -> path.matches("_tmp/.*")).toList(),
        is(empty()));
    assertThat(
        daily.rebuild("--timeZone=Asia/Tokyo").refusal(),
        containsString("a stream wrote that run"));

    daily.emptyInbox();
    daily.rebuild("--sessionGap=5m").summary();
    assertThat(daily.tables(), agreesWith(others.withSessionGap(Duration.ofMinutes(5))));
  }

  @Test
  void aStreamsLateRowsAreTakenInWhenItsRunEndsAndABatchMendsBehindIt() throws IOException {
    List<List<Row>> days =
        new ArrayList<>(Rows.byDay(Traffic.table().withDays(5).withHits(600)).values());
    daily.runEach(days.subList(0, 1));
    List<Row> sent = Lists.newArrayList(Iterables.concat(days.subList(1, days.size())));
    Row late = order("late", 0, "USD").with("currency", null);
    sent.add(late);

    assertThat(stream(sent).summary(), containsString("Took in 1 late row"));
    assertThat(daily.tables(), agreesWith(Oracle.of(Iterables.concat(days.get(0), sent))));
    assertThat(lines(daily.tables(), "SELECT reason FROM rejects"), is(empty()));

    days.get(0).subList(10, 30).clear();
    daily.runEach(days.subList(0, 1));
    Row later = Row.event("ann", NOON.plus(Duration.ofDays(6)));
    stream(List.of(later)).summary();
    sent.add(later);
    assertThat(
        daily.tables(),
        allOf(agreesWith(Oracle.of(Iterables.concat(days.get(0), sent))), hasCountsThatAddUp()));
  }

  @Test
  void aStreamMergesItsSettledDaysAcrossRunsUnlessItIsToldNotTo() throws IOException {
    List<List<Row>> days =
        new ArrayList<>(Rows.byDay(Traffic.table().withDays(7).withHits(1_400)).values());
    String mostFiles =
        "SELECT count(DISTINCT filename) FROM read_parquet('%s/events/*/*', filename = true) WHERE date = '%%s'"
            .formatted(daily.output());

    stream(days.get(0), "--buckets=3", "--allowedLateness=3h").summary();
    stream(Lists.newArrayList(Iterables.concat(days.subList(1, 4)))).summary();
    assertThat(lines(daily.tables(), mostFiles.formatted("2026-03-01")), contains("1"));
    assertThat(lines(daily.tables(), mostFiles.formatted("2026-03-02")), contains("1"));
    for (JsonNode file : daily.lastManifest().get("files")) {
      assertThat(file.toString(), Files.exists(daily.output().resolve(file.get("path").asText())));
    }

    stream(days.get(4), "--compact=false").summary();
    stream(Lists.newArrayList(Iterables.concat(days.subList(5, 7)))).summary();
    assertThat(lines(daily.tables(), mostFiles.formatted("2026-03-05")), not(contains("1")));
    daily.on("compact").summary();
    assertThat(daily.tables(), agreesWith(Oracle.of(Iterables.concat(days))));

    daily.on("expire", "--before=2026-03-03").summary();
    assertThat(stream(days.get(0)).summary(), containsString("excluded by expired"));
    assertThat(lines(daily.tables(), "SELECT min(date) FROM events"), contains("2026-03-03"));

    try (TopicWriter writer = kafka.topic(topic, 2)) {
      writer.send(days.get(6).subList(0, 5), JSON::line);
    }
    assertThat(
        daily.on("status", "--askKafka").summary(),
        allOf(
            matchesPattern(".*watermark 2026-03-07\\S+, lag \\d+d \\d+h, 5 records unread.*"),
            containsString("The days before 2026-03-03 have expired")));
  }

  @Test
  void aStreamKeepsTheCurrencyAndTheSpendOfItsBackfill() throws IOException {
    Path spend =
        Files.writeString(
            folder.resolve("spend.csv"),
            "date,account,campaign,cost\n2026-03-01,default,a,1\n2026-03-03,default,a,2\n2026-03-06,default,a,4");
    daily.deliver("0", List.of(order("1", 0, "EUR")));
    daily.analyze("--spend=" + spend).summary();
    Files.delete(spend);
    List<Row> later = new ArrayList<>(List.of(order("2", 1, "USD")));
    IntStream.range(0, 30)
        .forEach(
            minute ->
                later.add(Row.event("bob", NOON.plus(Duration.ofDays(5).plusMinutes(minute)))));

    stream(later).summary();

    assertThat(lines(daily.tables(), "SELECT reason FROM rejects"), contains("currency"));
    assertThat(
        lines(daily.tables(), "SELECT cost, is_open FROM channels WHERE cost > 0 ORDER BY date"),
        contains("1 false", "2 false", "4 true"));
  }

  @Test
  void whileAStreamsRunIsUnfinishedNoOtherRunBegins() throws IOException {
    daily.deliver("0", List.of(Row.event("ann", NOON)));
    daily.analyze().summary();
    ResultFolder staging = ResultFolder.open(daily.output().toString());
    ResultFolder log = ResultFolder.openForStream(daily.output().toString());
    log.claim(log.ledger().flags());

    assertThrows(
        LostRaceException.class,
        () ->
            staging.commit(
                new Commit(List.of(), List.of(), log.ledger(), Json.MAPPER.createObjectNode())));
    assertThat(daily.analyze().refusal(), containsString("--stopAtEnd"));
    assertThat(daily.forget(List.of("ann")).refusal(), containsString("--stopAtEnd"));

    stream(List.of(Row.event("bob", NOON.plusSeconds(60)))).summary();
    daily.forget(List.of("ann")).summary();
    assertThat(lines(daily.tables(), "SELECT visitor_id FROM sessions"), contains("bob"));
  }

  @Test
  void aStreamKeepsOutAnErasedUsersNewDevice() throws IOException {
    Row bad =
        Row.event("secret-old", NOON).with("user_id", "secret-ann").with("revenue", "secret-sum");
    stream(
            List.of(
                Row.event("bob", NOON),
                Row.event("secret-old", NOON).with("user_id", "secret-ann"),
                bad))
        .summary();
    daily.forgetUsers(List.of("secret-ann")).summary();
    assertThat(daily.filesWith("secret"), is(empty()));

    CommandResult result =
        stream(
            List.of(
                Row.event("secret-new", NOON.plusSeconds(60)).with("campaign", "secret-ad"),
                Row.event("secret-new", NOON.plusSeconds(70)).with("user_id", "secret-ann"),
                Row.event("secret-new", NOON.plusSeconds(80)),
                Row.event("bob", NOON.plusSeconds(90))));

    assertThat(result.summary(), containsString("Their devices: 1 erased"));
    assertThat(daily.lastManifest().at("/erased_rows/events").asInt(), is(1));
    assertThat(daily.filesWith("secret"), is(empty()));
    assertThat(lines(daily.tables(), "SELECT visitors, events FROM daily"), contains("1 2"));
  }

  private static Row order(String id, int hour, String currency) {
    return Row.event("ann", NOON.plus(Duration.ofHours(hour)))
        .with("order_id", id)
        .with("revenue", 5)
        .with("currency", currency);
  }

  private CommandResult stream(List<Row> rows, String... flags) {
    try (TopicWriter writer = kafka.topic(topic, 2)) {
      writer.send(rows, JSON::line);
    }
    List<String> command =
        new ArrayList<>(
            List.of(
                "analyze",
                "--stopAtEnd",
                "--flushInterval=300ms",
                "--input=" + kafka.address(topic),
                "--output=" + daily.output()));
    command.addAll(List.of(flags));
    return CommandResult.of(command);
  }
}
