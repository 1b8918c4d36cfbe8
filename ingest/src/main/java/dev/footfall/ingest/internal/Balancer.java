package dev.footfall.ingest.internal;

import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.time.Duration;
import java.util.Arrays;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Picks the writer for each chunk of a table's rows. A table has a home writer, by its hash, and a
 * span of writers from there that grows with its share of the traffic. A chunk goes to the writer
 * in the span that has been sent least.
 *
 * <p>Each process balances what it sends by itself. A sum of even loads is even, so they need not
 * agree, and nothing here is checkpointed: any writer can write any row.
 */
final class Balancer {
  /** A table takes one more writer for each quarter of a writer's fair load. */
  private static final int SPREAD = 4;

  /**
   * And only for each so many bytes in a flush, so that a quiet table stays whole on a quiet topic.
   */
  private static final long BYTES_FOR_A_WRITER = 4 << 20;

  private static final int MOST_TABLES = 1 << 18;

  private final long bytesForAWriter;
  private final long halfLifeNanos;
  private final LongSupplier clock;
  private final Long2LongOpenHashMap byTable = new Long2LongOpenHashMap();
  private long[] byWriter = new long[0];
  private long total;
  private long agedAt;

  /** Traffic counts for half as much after each flush interval, if there is one. */
  Balancer(long targetFileSize, @Nullable Duration flushInterval, LongSupplier nanoClock) {
    this.bytesForAWriter = Math.min(BYTES_FOR_A_WRITER, targetFileSize);
    this.halfLifeNanos = flushInterval == null ? Long.MAX_VALUE : flushInterval.toNanos();
    this.clock = nanoClock;
    this.agedAt = nanoClock.getAsLong();
  }

  synchronized int writerOf(long table, int bytes, int writers) {
    if (byWriter.length != writers) {
      byWriter = new long[writers];
    }
    age();
    long earlier = byTable.addTo(table, bytes);
    total += bytes;
    long byShare = (long) Math.ceil((double) SPREAD * writers * (earlier + bytes) / total);
    long span = Math.min(Math.min(byShare, writers), 1 + earlier / bytesForAWriter);
    int home = Math.floorMod(table, writers);
    int chosen = home;
    for (int step = 1; step < span; step++) {
      int other = (home + step) % writers;
      chosen = byWriter[other] < byWriter[chosen] ? other : chosen;
    }
    byWriter[chosen] += bytes;
    return chosen;
  }

  private void age() {
    long halvings = (clock.getAsLong() - agedAt) / halfLifeNanos;
    if (halvings > 0 || byTable.size() > MOST_TABLES) {
      agedAt += halvings * halfLifeNanos;
      int shift = (int) Math.max(1, Math.min(halvings, Long.SIZE - 1));
      byTable.long2LongEntrySet().forEach(table -> table.setValue(table.getLongValue() >> shift));
      byTable.values().removeIf((long bytes) -> bytes == 0);
      Arrays.setAll(byWriter, writer -> byWriter[writer] >> shift);
      total >>= shift;
    }
  }
}
