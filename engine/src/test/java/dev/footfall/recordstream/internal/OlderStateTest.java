package dev.footfall.recordstream.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.footfall.folder.internal.RunCounts;
import dev.footfall.source.UnusableInputException;
import dev.footfall.table.internal.Staging;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What version 1 of a processor left in checkpoints can still be read. */
class OlderStateTest {
  private static final String TALLY =
      """
      {"kept":2,"rejected":{"malformed":1},"reject_examples":{"malformed":"xdm/0:1: it is empty"},"totals":{"files":1},"warnings":["w"]}""";
  private static final String SHARD =
      """
      {"version":1,"flushes":4,"waiting_bytes":0,"spills":["spill"],"tally":%s,"offsets":{"xdm/0":3}}"""
          .formatted(TALLY);
  private static final String PROGRESS =
      """
      {"version":1,"commits":0,"tally":%s,"uncommitted":1,"moves":[{"from":"_tmp/1-000-000001/a","to":"good/a","rows":0}],
       "spent":["_tmp/1-000-000001"],"reports":{"0":4},"lasts":{},"offsets":{"0":{"xdm/0":3}},"pending":[]}"""
          .formatted(TALLY);

  @Test
  void aShardIsFlushedIntoTheProgressSoFar(@TempDir Path folder) throws IOException {
    Files.write(folder.resolve("spill"), Base64.getDecoder().decode("KLUv/SAJSQAABAZvbmUGdHdv"));
    List<String> staged = new ArrayList<>();
    RecordProgress progress = RecordProgress.decode(PROGRESS);
    progress.take(
        Shard.decode(SHARD)
            .flush(
                (blocks, stage) -> blocks.forEach(block -> staged.add(new String(block, UTF_8))),
                List.of(),
                new ShardFlush(Staging.begin(folder.toString(), 1), 0, true, null)));

    assertThat(staged, contains("one", "two"));
    assertThat(progress.hasEnded(1), is(true));
    assertThat(progress.tally.counts(), is(new RunCounts(6, 4, 0, 0, 0, 2)));
    assertThat(progress.moves.get(0).to(), is("good/a"));
  }

  @Test
  void aNewerVersionIsRefused() {
    String newer = "{\"version\":2}";
    assertThrows(UnusableInputException.class, () -> Shard.decode(newer));
    assertThrows(UnusableInputException.class, () -> RecordProgress.decode(newer));
  }
}
