package dev.footfall.pipelines;

import static dev.footfall.pipelines.CommandResult.lines;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.collect.Iterables;
import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.Row;
import dev.footfall.testing.Rows;
import dev.footfall.testing.Traffic;
import dev.footfall.testing.internal.server.S3Server;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A folder's upkeep on a real S3 server. */
@Tag("slow")
class UpkeepOnS3Test {
  @Test
  void aBucketIsCompactedErasedFromExpiredAndContinued(@TempDir Path folder) throws Exception {
    assumeTrue(S3Server.isInstalled(), "SeaweedFS is not installed; .ci/run shows how");
    List<List<Row>> days =
        new ArrayList<>(Rows.byDay(Traffic.table().withDays(5).withHits(500)).values());
    DailyFolder daily = DailyFolder.in(folder);
    daily.runEach(
        List.of(Iterables.concat(days.subList(0, 4))), "--buckets=2", "--tables=events,sessions");
    String erased = lines(daily.tables(), "SELECT min(visitor_id) FROM sessions").get(0);
    Path ids = Files.writeString(folder.resolve("ids.txt"), erased);
    daily.deliver("1", days.get(4));

    try (S3Server server = S3Server.start(folder.resolve("server"))) {
      String url = server.upload(daily.output(), server.createBucket("tables") + "/shop");
      String input = "--input=" + url;
      String endpoint = "--endpoint=" + server.endpoint();

      DailyFolder.run("compact", input, endpoint).summary();
      assertThat(server.list(url + "/events/date=2026-03-01"), hasSize(1));
      DailyFolder.run("forget", input, endpoint, "--visitors=" + ids).summary();
      DailyFolder.run("expire", input, endpoint, "--before=2026-03-02").summary();
      DailyFolder.run("analyze", "--input=" + daily.inbox(), "--output=" + url, endpoint).summary();

      assertThat(
          DailyFolder.run("status", input, endpoint).summary(),
          containsString("events, in 4 days"));
      daily.forget(ids).summary();
      daily.analyze().summary();
      String sessions = "SELECT * FROM sessions WHERE date >= '2026-03-02' ORDER BY session_id";
      assertThat(
          lines(OutputFolder.of(server.download(url, folder.resolve("copy"))), sessions),
          is(lines(daily.tables(), sessions)));
    }
  }
}
