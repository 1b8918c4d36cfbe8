package dev.footfall.pipelines;

import static dev.footfall.pipelines.CommandResult.lines;
import static dev.footfall.testing.FolderMatchers.agreesWith;
import static dev.footfall.testing.FolderMatchers.hasCountsThatAddUp;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.endsWith;
import static org.hamcrest.Matchers.everyItem;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;
import static org.hamcrest.Matchers.not;

import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import dev.footfall.folder.internal.Json;
import dev.footfall.parquet.internal.ColumnType;
import dev.footfall.parquet.internal.ParquetSink;
import dev.footfall.testing.Oracle;
import dev.footfall.testing.Row;
import dev.footfall.testing.Rows;
import dev.footfall.testing.Traffic;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code compact} on a folder of batches. */
class CompactTest {
  @TempDir Path folder;
  private DailyFolder daily;

  @BeforeEach
  void makeFolders() throws IOException {
    daily = DailyFolder.in(folder);
  }

  @Test
  void theTablesStayRightThroughErasuresLateRowsAndLaterDays() throws IOException {
    List<List<Row>> days =
        new ArrayList<>(Rows.byDay(Traffic.table().withDays(6).withHits(1_500)).values());
    Row late = days.get(2).remove(days.get(2).size() / 2);
    daily.runEach(
        List.of(Iterables.concat(days.subList(0, 3)), days.get(3), days.get(4)), "--buckets=3");
    Map<String, String> before = daily.tableContents();

    assertThat(daily.on("compact").summary(), containsString("Merged"));

    assertThat(daily.tables(), agreesWith(Oracle.of(Iterables.concat(days.subList(0, 5)))));
    assertThat(filesIn("events/date=2026-03-01"), contains("run-000001-merged-4-000.parquet"));
    Set<String> after = daily.tableContents().keySet();
    assertThat(
        Set.of(Json.MAPPER.convertValue(daily.lastManifest().get("removed"), String[].class)),
        is(Sets.difference(before.keySet(), after)));
    assertThat(Sets.difference(before.keySet(), after), everyItem(not(endsWith("-open.parquet"))));
    assertThat(daily.on("compact").summary(), containsString("nothing to merge"));
    assertThat(daily.tables().manifests(), hasSize(4));

    List<String> ids = lines(daily.tables(), "SELECT min(visitor_id) FROM sessions GROUP BY date");
    daily.forget(ids).summary();
    daily.deliver("5", Iterables.concat(days.get(5), List.of(late)));
    daily.analyze("--rebuild").summary();

    days.get(2).add(late);
    Oracle others =
        Oracle.of(
            Iterables.filter(
                Iterables.concat(days), row -> !ids.contains(DailyFolder.visitorOf(row))));
    assertThat(daily.tables(), allOf(agreesWith(others), hasCountsThatAddUp()));
  }

  @Test
  void filesOfRunsThatNoKeptStateDividesBecomeOne() throws IOException {
    Traffic traffic = Traffic.table().withDays(12).withHits(600);
    daily.runEach(Rows.byDay(traffic).values(), "--tables=events,sessions");
    assertThat(filesIn("events/date=2026-03-01"), hasSize(2));

    daily.on("compact").summary();

    assertThat(filesIn("events/date=2026-03-01"), contains("run-000003-merged-13-000.parquet"));
    assertThat(daily.tables(), agreesWith(Oracle.of(traffic), "events", "sessions"));
  }

  @Test
  void filesReachTheTargetSizeAndAreSortedAcrossIt() throws IOException {
    Random random = new Random(1);
    Instant start = Instant.parse("2026-03-01T00:00:00Z");
    List<Row> rows = new ArrayList<>();
    for (int i = 0; i < 3_000; i++) {
      rows.add(
          Row.event("v" + random.nextInt(300), start.plusSeconds(i < 2_900 ? i : 100L * i))
              .with("account", i % 2 == 0 ? "a" : "b")
              .with("page_url", new BigInteger(7_000, random).toString(Character.MAX_RADIX)));
    }
    daily.runEach(List.of(rows), "--tables=events", "--buckets=6");

    daily.on("compact", "--targetMegabytes=1").summary();

    List<String> files = filesIn("events/date=2026-03-01");
    Path day = daily.output().resolve("events/date=2026-03-01");
    assertThat(files, hasSize(greaterThan(1)));
    for (String file : files.subList(0, files.size() - 1)) {
      assertThat(Files.size(day.resolve(file)), allOf(greaterThan(1L << 20), lessThan(2L << 20)));
    }
    String query =
        "SELECT account, visitor_id, event_time FROM read_parquet('%s/*', filename = true, file_row_number = true) ORDER BY "
            .formatted(day);
    List<String> stored = lines(daily.tables(), query + "filename, file_row_number");
    assertThat(stored, hasSize(2_900));
    assertThat(stored, is(lines(daily.tables(), query + "ALL")));
    assertThat(daily.on("compact", "--targetMegabytes=1").summary(), containsString("nothing"));
  }

  @Test
  void filesWithOtherColumnsAndOtherPeoplesFilesAreLeftAlone() throws IOException {
    daily.runEach(
        List.of(Traffic.table().withDays(4).withHits(300)), "--tables=events", "--buckets=3");
    Path day = daily.output().resolve("events/date=2026-03-01");
    Files.writeString(day.resolve("notes.txt"), "mine");
    try (ParquetSink other =
        new ParquetSink(day + "/run-000001-0.parquet", List.of(ColumnType.LONG.named("n")))) {
      other.integer(1);
      other.endRow();
    }

    daily.on("compact").summary();

    assertThat(
        filesIn("events/date=2026-03-01"),
        contains("notes.txt", "run-000001-0.parquet", "run-000001-merged-2-000.parquet"));
  }

  @Test
  void wrongFlagsAndFoldersAreRefused() throws IOException {
    assertThat(daily.on("compact").refusal(), containsString("holds no run of analyze"));
    assertThat(
        daily.on("compact", "--targetMegabytes=0").refusal(), containsString("from 1 to 4096"));
    assertThat(daily.analyze("--compact=false").refusal(), containsString("only for a stream"));
  }

  private List<String> filesIn(String day) throws IOException {
    try (Stream<Path> files = Files.list(daily.output().resolve(day))) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    }
  }
}
