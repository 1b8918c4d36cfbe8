package dev.footfall.pipelines;

import static dev.footfall.testing.FolderMatchers.agreesWith;
import static dev.footfall.testing.FolderMatchers.hasFiguresOf;
import static dev.footfall.testing.FolderMatchers.hasMoneyThatAddsUp;
import static dev.footfall.testing.FolderMatchers.hasSameTablesAs;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.comparesEqualTo;
import static org.hamcrest.Matchers.everyItem;
import static org.hamcrest.Matchers.not;

import com.google.common.collect.Lists;
import com.google.common.collect.ObjectArrays;
import dev.footfall.testing.Oracle;
import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.Row;
import dev.footfall.testing.Rows;
import dev.footfall.testing.TableFile;
import dev.footfall.testing.Traffic;
import dev.footfall.testing.internal.server.KafkaServer;
import dev.footfall.testing.internal.server.TopicWriter;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Households in which a few users, devices and order ids meet at random, so often that every
 * horizon falls between some click and its login, and some order and its copy or refund.
 */
@Timeout(180)
class PeopleAgreementTest {
  private static final Instant START = Instant.parse("2026-03-01T20:00:00Z");
  private static final int HOUSEHOLDS = 40;

  @AutoClose private static KafkaServer kafka;

  @TempDir Path folder;

  @BeforeAll
  static void startKafka(@TempDir Path data) throws Exception {
    kafka = KafkaServer.start(data);
  }

  @ParameterizedTest(name = "seed {0}")
  @ValueSource(ints = {1, 2})
  void oneRunEqualsManyRunsAndAStreamAndTheOracle(int seed) throws IOException {
    List<Row> rows = households(seed);
    Oracle oracle = settings(Oracle.of(rows), seed);
    String[] flags = oracle.flags().toArray(String[]::new);
    OutputFolder once = analyze("once", rows, flags);
    assertThat(once, allOf(agreesWith(oracle), hasFiguresOf(oracle), hasMoneyThatAddsUp()));

    DailyFolder daily = DailyFolder.in(folder);
    daily.runEach(Rows.cut(rows, 5, seed), ObjectArrays.concat(flags, "--allowedLateness=1s"));
    assertThat(daily.tables(), allOf(hasSameTablesAs(once), hasFiguresOf(oracle)));

    assertThat(stream("t" + seed, rows, flags), allOf(hasSameTablesAs(once), hasFiguresOf(oracle)));
  }

  @ParameterizedTest(name = "seed {0}")
  @ValueSource(ints = {3, 4, 5})
  void otherSettingsAgreeWithTheOracle(int seed) throws IOException {
    List<Row> rows = households(seed);
    Oracle oracle = settings(Oracle.of(rows), seed);
    assertThat(
        analyze("once", rows, oracle.flags().toArray(String[]::new)),
        allOf(agreesWith(oracle), hasFiguresOf(oracle), hasMoneyThatAddsUp()));
  }

  @Test
  void theTrafficHasEveryKindOfTrouble() {
    for (List<Row> rows :
        List.of(households(1), Traffic.table().withPeople().withHits(3_000).rows())) {
      assertThat(
          Oracle.of(rows).figures().get("default").values(),
          everyItem(not(comparesEqualTo(BigDecimal.ZERO))));
    }
  }

  @Test
  void withNoUsersAndNoSharedOrderIdsPeopleAreVisitors() throws IOException {
    List<Row> rows = Lists.transform(Traffic.table().rows(), row -> row.with("user_id", null));
    assertThat(
        analyze("people", rows),
        hasSameTablesAs(analyze("visitors", rows, "--attributeBy=visitor")));
  }

  /** Windows of hours let logins, touches, ads and orders all be forgotten along the way. */
  private static Oracle settings(Oracle plain, int seed) {
    Oracle brief =
        plain
            .withLookback(Duration.ofHours(2))
            .withClickWindow(Duration.ofHours(3))
            .withViewWindow(Duration.ofHours(1))
            .withRefundWindow(Duration.ofHours(4));
    return switch (seed % 5) {
      case 1 -> plain;
      case 2 -> brief;
      case 3 -> plain.withSessionLookback().withTouches("impression");
      case 4 -> brief.withAttributionByVisitor();
      default -> brief.withSessionGap(Duration.ofMinutes(10)).withModels("participation", "linear");
    };
  }

  /** In order of time. Whole multiples of five minutes put many rows on the edges of windows. */
  private static List<Row> households(int seed) {
    Random random = new Random(seed);
    List<Row> rows = new ArrayList<>();
    for (int step = 0; step < 150; step++) {
      for (int home = 0; home < HOUSEHOLDS; home++) {
        if (random.nextInt(5) == 0) {
          rows.addAll(act(home + "-", START.plusSeconds(300L * step + home), random));
        }
      }
    }
    return rows;
  }

  private static List<Row> act(String home, Instant time, Random random) {
    Row row =
        Row.event(maybe(0.85, home + "device", 3, random), time)
            .with("user_id", maybe(0.2, home + "user", 2, random))
            .with("campaign", maybe(0.4, "campaign", 4, random));
    int what = random.nextInt(10);
    if (what < 6) {
      return List.of(row.with("kind", what < 2 ? "click" : what < 3 ? "impression" : "page_view"));
    }
    Row line =
        row.with("kind", "conversion").with("order_id", maybe(0.9, home + "order", 4, random));
    List<Row> lines = new ArrayList<>(List.of(line));
    if (random.nextInt(8) > 0) {
      lines.clear();
      int sign = what == 9 ? -1 : 1;
      for (int left = line.get("order_id") == null ? 1 : 1 + random.nextInt(2); left > 0; left--) {
        int product = 1 + random.nextInt(2);
        lines.add(
            line.with("product_id", "p" + product)
                .with("quantity", sign)
                .with("revenue", sign * product * 10));
      }
    }
    return lines;
  }

  private static @Nullable String maybe(double chance, String prefix, int kinds, Random random) {
    return random.nextDouble() < chance ? prefix + random.nextInt(kinds) : null;
  }

  private OutputFolder analyze(String name, List<Row> rows, String... flags) throws IOException {
    Path file = TableFile.csv().write(folder.resolve(name + ".csv"), rows);
    return CommandResult.output("analyze", file, folder.resolve(name), flags);
  }

  /** Small polls and quick flushes, so that state is saved and restored many times. */
  private OutputFolder stream(String topic, List<Row> rows, String... flags) throws IOException {
    try (TopicWriter writer = kafka.topic(topic, 2)) {
      writer.send(rows, TableFile.jsonLines()::line);
    }
    Path output = folder.resolve("stream");
    List<String> arguments = Lists.newArrayList("analyze", "--stopAtEnd", "--flushInterval=300ms");
    Collections.addAll(
        arguments,
        "--input=" + kafka.address(topic),
        "--output=" + output,
        "--kafkaConfig=" + Files.writeString(folder.resolve("client"), "max.poll.records=100"));
    Collections.addAll(arguments, flags);
    CommandResult.of(arguments).summary();
    return OutputFolder.of(output);
  }
}
