package dev.footfall.benchmarks;

import static dev.footfall.testing.FolderMatchers.agreesWith;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.footfall.testing.AdobeFeed;
import dev.footfall.testing.Oracle;
import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.Row;
import dev.footfall.testing.Traffic;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DuckDbJobTest {
  @TempDir Path temp;

  @Test
  void agreesWithTheOracleOverMoreDaysThanTheLookback() throws Exception {
    List<Row> rows = Traffic.adobe().withHits(12_000).withDays(40).rows();
    assertThat(
        OutputFolder.of(analyze(rows)),
        agreesWith(Oracle.of(rows), "sessions", "conversions", "attribution"));
  }

  @Test
  void theCheckOfResultsNoticesCreditThatMoved() throws Exception {
    Row landing = Traffic.adobe().rows().get(0).with("post_event_list", "20");
    Row second = landing.with("hitid_low", 2).with("visit_page_num", 7);
    Row purchase =
        landing.with("hitid_low", 3).with("visit_page_num", 9).with("post_event_list", 1);
    Row first = landing.with("post_campaign", "a");
    Row last = landing.with("hitid_low", 4).with("visit_page_num", 8).with("post_campaign", "z");
    Path ours = analyze(List.of(first, second.with("post_campaign", "b"), last, purchase));
    Path same = analyze(List.of(purchase, last, second.with("post_campaign", "b"), first));
    Path other = analyze(List.of(first, second.with("post_campaign", "c"), last, purchase));
    assertDoesNotThrow(() -> SameResults.check(ours, same));
    Exception failure = assertThrows(BenchmarkFailure.class, () -> SameResults.check(ours, other));
    assertThat(failure.getMessage(), containsString("rows of attribution"));
  }

  private Path analyze(List<Row> rows) throws Exception {
    Path feed = Files.createTempDirectory(temp, "feed");
    AdobeFeed.create().wide().write(feed, rows);
    DuckDbJob.run(feed, feed.resolve("output"));
    return feed.resolve("output");
  }
}
