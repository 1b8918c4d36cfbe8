package dev.footfall.kafka.internal;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import dev.footfall.event.internal.Micros;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PartitionClockTest {
  private static final long NOW = 1_000 * Micros.DAY;

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void readsTheTenthNewestOfTheLastHundredTimes(long seed) {
    Random random = new Random(seed);
    PartitionClock clock = new PartitionClock();
    List<Long> times = new ArrayList<>();
    for (long step = 0; step < 1_000; step++) {
      times.add(step + random.nextInt(40));
      clock.add(times.get(times.size() - 1), NOW);
      long expected =
          times.stream()
              .skip(Math.max(0, times.size() - 100))
              .sorted(Comparator.reverseOrder())
              .skip(9)
              .findFirst()
              .orElse(Micros.EARLIEST);
      assertThat(clock.time(), is(expected));
    }
  }

  @Test
  void noNumberOfTimesFromTheFutureMovesItPastTheWallClock() {
    assertThat(clockOf(50, NOW + Micros.DAY).time(), is(Micros.EARLIEST));
    assertThat(clockOf(50, NOW + Micros.SECOND).time(), is(NOW));
  }

  @Test
  void aTopicIsAsFarAsItsFurthestPartitionOrElseMostOfItsFewRecords() {
    assertThat(
        PartitionClock.furthest(List.of(clockOf(10, 5), clockOf(10, 7), clockOf(9, 99))), is(7L));
    assertThat(PartitionClock.furthest(List.of(clockOf(2, 5), clockOf(1, 99))), is(5L));
    assertThat(PartitionClock.furthest(List.of(clockOf(0, 5))), is(Micros.EARLIEST));
  }

  private static PartitionClock clockOf(int records, long time) {
    PartitionClock clock = new PartitionClock();
    IntStream.range(0, records).forEach(record -> clock.add(time, NOW));
    return clock;
  }
}
