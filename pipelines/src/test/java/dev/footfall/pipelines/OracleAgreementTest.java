package dev.footfall.pipelines;

import static dev.footfall.testing.FolderMatchers.agreesWith;
import static dev.footfall.testing.FolderMatchers.hasFiguresOf;
import static dev.footfall.testing.FolderMatchers.hasMoneyThatAddsUp;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import dev.footfall.testing.AdobeFeed;
import dev.footfall.testing.Oracle;
import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.Row;
import dev.footfall.testing.Rows;
import dev.footfall.testing.TableFile;
import dev.footfall.testing.Traffic;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Seeded traffic, shuffled and cut into files at random, against the oracle. */
class OracleAgreementTest {
  @TempDir Path in;
  @TempDir Path out;

  static Stream<Arguments> adobeSettings() {
    return seeded(
        oracle -> oracle,
        oracle -> oracle,
        oracle -> oracle.withSessionsByGap().withSessionGap(Duration.ofMinutes(2)),
        oracle -> oracle.withSessionLookback().withModels("participation", "linear"),
        oracle ->
            oracle
                .withLookback(Duration.ofDays(1))
                .withHalfLife(Duration.ofHours(3))
                .withTouches()
                .withKeepCase(),
        oracle ->
            oracle
                .withKeep("post_evar5")
                .withMetrics("event12")
                .withGoal("event12")
                .withCampaignFrom("evar5")
                .withAccount("shop"));
  }

  static Stream<Arguments> tableSettings() {
    return seeded(
        oracle -> oracle,
        oracle -> oracle.withSessionsByGap().withSessionLookback().withKeep("device"),
        oracle ->
            oracle
                .withTouches("impression", "referrer")
                .withClickWindow(Duration.ofHours(6))
                .withViewWindow(Duration.ofHours(2))
                .withTimeZone(ZoneId.of("Asia/Kolkata")),
        oracle ->
            oracle
                .withDedupWindow(Duration.ofSeconds(5))
                .withSessionGap(Duration.ofSeconds(90))
                .withLookback(Duration.ofHours(8))
                .withRefundWindow(Duration.ofHours(30)),
        oracle -> oracle.withTouches().withKeepCase().withBots(),
        oracle -> oracle.withIgnoredReferrers("news.example", "bing.com"),
        oracle -> oracle.withAttributionByVisitor());
  }

  @SafeVarargs
  private static Stream<Arguments> seeded(UnaryOperator<Oracle>... settings) {
    return IntStream.range(0, settings.length).mapToObj(i -> Arguments.of(i + 1, settings[i]));
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("adobeSettings")
  void adobeHits(int seed, UnaryOperator<Oracle> settings) throws IOException {
    Traffic suite = seed % 2 == 0 ? Traffic.adobe() : Traffic.adobe().withoutMarketingChannels();
    List<Row> rows = suite.withSeed(seed).withHits(3_000).withDays(4).rows();
    int part = 0;
    for (List<Row> piece : Rows.cut(Rows.shuffle(rows, seed), seed, seed)) {
      AdobeFeed.create().writeHitsWithHeader(in.resolve(part++ + ".tsv.gz"), piece);
    }

    check(settings.apply(Oracle.of(rows).withoutLookups()), seed);
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("tableSettings")
  void tableRows(int seed, UnaryOperator<Oracle> settings) throws IOException {
    List<Row> rows = Traffic.table().withPeople().withSeed(seed).withHits(3_000).withDays(4).rows();
    List<List<Row>> pieces = Rows.cut(Rows.shuffle(rows, seed), 2, seed);
    TableFile.csv().write(in.resolve("a.csv"), pieces.get(0));
    TableFile.jsonLines().write(in.resolve("b.jsonl.gz"), pieces.get(1));

    check(settings.apply(Oracle.of(rows)), seed);
  }

  private void check(Oracle oracle, int buckets) {
    List<String> flags = new ArrayList<>(oracle.flags());
    flags.add("--buckets=" + buckets);

    OutputFolder tables = CommandResult.output("analyze", in, out, flags.toArray(String[]::new));

    assertThat(tables, agreesWith(oracle));
    assertThat(tables.counts(), is(oracle.counts()));
    assertThat(tables, hasFiguresOf(oracle));
    assertThat(tables, hasMoneyThatAddsUp());
  }
}
