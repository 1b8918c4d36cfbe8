package dev.footfall.snowplow.internal.job;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.footfall.source.UnusableInputException;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;

class StreamMemoryTest {
  private static final Duration SPAN = Duration.ofDays(30);

  /** The id "id" with the fingerprint "print", shredded on 2 March. */
  private static final String VERSION_1 = "010280cca69a0dfc3d82cde5af703ebb8ae60fa9b5b108";

  @Test
  void whatVersion1StoredIsRememberedForTheSpan() {
    StreamMemory within = read(VERSION_1, "2026-04-01T00:00:00Z");
    assertThat(within.isTaken("id"), is(true));
    assertThat(within.add("id", "print"), is(false));
    assertThat(within.add("id", "another"), is(true));

    assertThat(read(VERSION_1, "2026-04-01T00:00:01Z").add("id", "print"), is(true));
  }

  @Test
  void aNewerVersionIsRefused() {
    assertThrows(UnusableInputException.class, () -> read("02", "2026-04-01T00:00:00Z"));
  }

  private static StreamMemory read(String hex, String now) {
    return new StreamMemory(HexFormat.of().parseHex(hex), Instant.parse(now).toEpochMilli(), SPAN);
  }
}
