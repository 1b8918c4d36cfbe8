package dev.footfall.snowplow.internal.job;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.codec.internal.Hashes;
import dev.footfall.fold.internal.StateVersions;
import dev.footfall.snowplow.internal.shred.Deduplicator;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** What one shard of a stream has shredded in earlier flushes: hashes and times, oldest first. */
final class StreamMemory implements Deduplicator.Memory {
  static final int MOST_EVENTS = 500_000;
  private static final int VERSION = 1;
  private static final int WIDTH = 3;

  /**
   * For each event: its time in seconds, the hash of its id, and that of its id and fingerprint.
   */
  private final LongArrayList entries = new LongArrayList();

  private final LongSet ids = new LongOpenHashSet();
  private final LongSet pairs = new LongOpenHashSet();
  private final long nowSeconds;
  private boolean overflowed;

  /** Reads stored bytes, if there are any, less the events that are older than a span. */
  StreamMemory(byte @Nullable [] stored, long nowMillis, Duration span) {
    this.nowSeconds = nowMillis / 1000;
    if (stored == null) {
      return;
    }
    Decoder in = new Decoder(stored);
    StateVersions.check(in.readByte(), VERSION);
    for (int left = in.readInt(); left > 0; left--) {
      long time = in.readLong();
      long id = in.readFixedLong();
      long pair = in.readFixedLong();
      if (time >= nowSeconds - span.toSeconds()) {
        append(time, id, pair);
        ids.add(id);
        pairs.add(pair);
      }
    }
  }

  @Override
  public boolean add(String id, String fingerprint) {
    long pair = Hashes.of(id + " " + fingerprint);
    if (pairs.contains(pair)) {
      return false;
    }
    append(nowSeconds, Hashes.of(id), pair);
    if (entries.size() > 2 * WIDTH * MOST_EVENTS) {
      trim();
    }
    return true;
  }

  @Override
  public boolean isTaken(String id) {
    return ids.contains(Hashes.of(id));
  }

  byte[] toBytes() {
    trim();
    Encoder out = new Encoder();
    out.writeByte(VERSION);
    out.writeLong(entries.size() / WIDTH);
    for (int i = 0; i < entries.size(); i += WIDTH) {
      out.writeLong(entries.getLong(i));
      out.writeFixedLong(entries.getLong(i + 1));
      out.writeFixedLong(entries.getLong(i + 2));
    }
    return out.toByteArray();
  }

  /** Whether events were forgotten before their time. */
  boolean overflowed() {
    return overflowed;
  }

  private void append(long time, long id, long pair) {
    entries.add(time);
    entries.add(id);
    entries.add(pair);
  }

  private void trim() {
    int excess = entries.size() - WIDTH * MOST_EVENTS;
    if (excess > 0) {
      entries.removeElements(0, excess);
      overflowed = true;
    }
  }
}
