package dev.footfall.products.recommend.internal;

import dev.footfall.codec.Decoder;
import dev.footfall.export.internal.Export;
import dev.footfall.folder.internal.Json;
import dev.footfall.shuffle.internal.Buckets;
import dev.footfall.sort.internal.RecordCursor;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;

/**
 * Joins a bucket's runs of clicks into whole sessions, and stages them in chunks.
 *
 * @param cutoff sessions that begin at or after this time, in microseconds, are held out
 */
record GatherSessions(Export export, long cutoff) implements Buckets.Job {
  private static final long MINUTE = TimeUnit.MINUTES.toMicros(1);

  /**
   * What a bucket held.
   *
   * @param startsByMinute how many sessions began in each minute, by its time in microseconds
   */
  record Report(List<Chunk> chunks, SortedMap<Long, Long> startsByMinute) {}

  @Override
  public String drain(int bucket, RecordCursor sorted) throws IOException {
    List<Chunk> chunks = new ArrayList<>();
    ChunkWriter training = new ChunkWriter(export, false, chunks::add);
    ChunkWriter heldOut = new ChunkWriter(export, true, chunks::add);
    Long2LongOpenHashMap starts = new Long2LongOpenHashMap();
    ChunkWriter writer = training;
    long current = 0;
    String currentAccount = null;
    while (sorted.next()) {
      if (sorted.length() == 0) {
        continue;
      }
      Decoder run = sorted.decoder();
      long session = run.readFixedLong();
      long time = run.readFixedLong() ^ Long.MIN_VALUE;
      run.skip(Long.BYTES);
      String account = run.readString();
      if (time == ClickScan.NO_SESSION) {
        training.mention(new Product(account, run.readString()));
        continue;
      }
      if (session != current || !account.equals(currentAccount)) {
        writer.endSession();
        writer = time < cutoff ? training : heldOut;
        current = session;
        currentAccount = account;
        starts.addTo(time - Math.floorMod(time, MINUTE), 1);
      }
      while (run.position() < sorted.offset() + sorted.length()) {
        writer.click(new Product(account, run.readString()));
      }
    }
    writer.endSession();
    training.flush();
    heldOut.flush();
    return Json.write(new Report(chunks, new TreeMap<>(starts)));
  }
}
