package dev.footfall.pipelines;

import static dev.footfall.pipelines.CommandResult.lines;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;

import dev.footfall.ingest.internal.IngestPlan;
import dev.footfall.ingest.internal.IngestProcessor;
import dev.footfall.ingest.message.internal.Syntax;
import dev.footfall.recordstream.internal.ShardFlush;
import dev.footfall.stream.internal.StreamFolder;
import dev.footfall.table.internal.Staging;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What version 1 of {@code ingest} stored can still be read. */
class OlderIngestTest {
  private static final Path FIXTURE =
      Path.of(System.getProperty("footfall.root"), "pipelines/src/test/resources/ingest/v1");

  private Lakes lakes;
  private Path job;

  @BeforeEach
  void copyTheFolder(@TempDir Path folder) throws IOException {
    lakes = new Lakes(folder);
    job = lakes.job().path();
    PathUtils.copyDirectory(FIXTURE.resolve("job"), job);
    lakes.schema("web", "{\"$id\": \"https://example.com/xdm/web\"}");
    Files.writeString(
        folder.resolve("tenants.json"),
        "{\"tenants\": [{\"id\": \"BOLT@AdobeOrg\", \"location\": \"lakes/0\"}]}");
  }

  @Test
  void itsInputsAreKnownItsParkedFilesDeliveredAndItsLettersRead() throws IOException {
    assertThat(
        lakes.ingest(FIXTURE.resolve("messages.jsonl")).summary(), containsString("nothing new"));
    assertThat(lines(lakes.lake(0), "SELECT _id FROM web"), contains("e3"));
    assertThat(lakes.ingest(job.resolve("dead_letters")).summary(), containsString("1 kept"));

    Path commit = job.resolve("_state/000001.json");
    Files.writeString(
        commit, Files.readString(commit).replaceFirst("\"version\":1", "\"version\":2"));
    assertThat(
        lakes.ingest(FIXTURE.resolve("messages.jsonl")).refusal(),
        containsString("newer Footfall"));
  }

  /** Checkpoints hold such blocks, which name the folder's layouts. */
  @Test
  void aBlockOfRowsOnItsWayToAWriterIsWritten() throws IOException {
    IngestPlan plan =
        new IngestPlan(
            job.toString(),
            lakes.folder + "/tenants.json",
            "",
            new StreamFolder(job.toString()),
            Syntax.AUTO,
            1 << 20,
            null);
    ShardFlush stage = new ShardFlush(Staging.begin(job.toString(), 2), 0, true, null);
    IngestProcessor.of(plan, 1, false)
        .stager()
        .stage(List.of(Files.readAllBytes(FIXTURE.resolve("block"))), stage);

    assertThat(
        lines(
            lakes.job(),
            """
            SELECT coalesce(_id, reason), epoch(timestamp), identityMap['ECID'][1].id, web.webPageDetails.name,
                   commerce.order.priceTotal, _undeclared::VARCHAR
            FROM read_parquet('%s/_tmp/*/*', union_by_name = true) ORDER BY 1"""
                .formatted(job)),
        contains(
            "e1 1772357400 101 Home null null",
            "e2 1772357470 101 Béret null {\"theme\":\"dark\"}",
            "e3 1772359200 7 Start null null",
            "e4 1772438700 102 Receipt 24.5 null",
            "wrong_type null null null null null"));
  }
}
