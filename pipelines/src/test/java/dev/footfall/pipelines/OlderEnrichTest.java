package dev.footfall.pipelines;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasSize;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A folder that version 1 of {@code enrich} wrote can still be continued. */
class OlderEnrichTest {
  private static final Path FIXTURE =
      Path.of(System.getProperty("footfall.root"), "pipelines/src/test/resources/enrich/v1");

  @Test
  void itsInputsAreKnownAndItsEventsAreNotShreddedAgain(@TempDir Path out) throws IOException {
    PathUtils.copyDirectory(FIXTURE.resolve("folder"), out);
    List<String> flags = List.of("--output=" + out, "--shred", "--etlTime=2026-03-03T00:00:00Z");

    assertThat(
        EnrichRun.succeeding(flags, "--input=" + FIXTURE.resolve("collector.txt")),
        containsString("nothing new"));
    assertThat(
        EnrichRun.succeeding(
            flags, "--input=" + FIXTURE.resolve("folder/good"), "--format=enriched"),
        containsString("6 not shredded, as they had been before"));
    assertThat(EnrichRun.lines(out.resolve(EnrichRun.ATOMIC)), hasSize(6));
  }
}
