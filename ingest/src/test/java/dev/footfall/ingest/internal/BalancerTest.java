package dev.footfall.ingest.internal;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.closeTo;
import static org.hamcrest.Matchers.is;

import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntSupplier;
import org.junit.jupiter.api.Test;

class BalancerTest {
  private static final int WRITERS = 8;
  private static final int CHUNK = 32 << 10;

  private final AtomicLong clock = new AtomicLong();
  private final Balancer balancer = new Balancer(128 << 20, Duration.ofMinutes(1), clock::get);
  private final long[] loads = new long[WRITERS];

  /** Gives the writers that each table had. */
  private Map<Integer, Set<Integer>> send(int chunks, IntSupplier tables) {
    Map<Integer, Set<Integer>> writers = new TreeMap<>();
    for (int chunk = 0; chunk < chunks; chunk++) {
      int table = tables.getAsInt();
      int writer = balancer.writerOf(new TableDay("t", "d" + table, "", 0).hash(), CHUNK, WRITERS);
      loads[writer]++;
      writers.computeIfAbsent(table, absent -> new TreeSet<>()).add(writer);
    }
    return writers;
  }

  @Test
  void aBusyTableFillsEveryWriterAndQuietOnesStayWhole() {
    Random random = new Random(1);
    Map<Integer, Set<Integer>> writers =
        send(50_000, () -> random.nextInt(10) > 0 ? 0 : random.nextInt(1, 50));

    assertThat(Arrays.stream(loads).max().orElseThrow() / (50_000.0 / WRITERS), closeTo(1, 0.01));
    writers.forEach((table, used) -> assertThat(used.size(), is(table == 0 ? WRITERS : 1)));
  }

  @Test
  void aTableThatGoesQuietReturnsToOneWriterThoughItIsTheOnlyOne() {
    assertThat(send(10_000, () -> 0).get(0).size(), is(WRITERS));
    clock.addAndGet(Duration.ofMinutes(10).toNanos());
    assertThat(send(50, () -> 0).get(0).size(), is(1));
  }
}
