package dev.footfall.ingest.message.internal;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Random;
import org.junit.jupiter.api.Test;

class Rfc3339Test {
  @Test
  void agreesWithJavaTime() {
    Random random = new Random(3);
    for (int i = 0; i < 20_000; i++) {
      OffsetDateTime time =
          Instant.ofEpochSecond(
                  random.nextLong(-60_000_000_000L, 250_000_000_000L),
                  random.nextInt(1_000_000_000)
                      / (int) Math.pow(10, i % 10)
                      * (long) Math.pow(10, i % 10))
              .atOffset(ZoneOffset.ofTotalSeconds(random.nextInt(-48, 48) * 900));
      String text = DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time);
      assertThat(text, Rfc3339.millis(text), is(time.toInstant().toEpochMilli()));
      assertThat(text, Rfc3339.isExact(text), is(time.getNano() % 1_000_000 == 0));
      assertThat(
          text, Rfc3339.millis(text.substring(0, random.nextInt(text.length()))), is(Rfc3339.NONE));
    }
  }
}
