package dev.footfall.ingest.internal;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.fold.internal.StateVersions;
import dev.footfall.ingest.lake.internal.Outbox;
import it.unimi.dsi.fastutil.HashCommon;
import java.time.LocalDate;
import java.util.Locale;
import java.util.UUID;

/**
 * The rows that can share a file. A chunk of them starts with this, and so chunks sort by it.
 *
 * @param tenant empty for dead letters
 * @param layout the id of the rows' shape
 */
record TableDay(String tenant, String dataset, String layout, int day) {
  /** Of chunks, which checkpoints hold. */
  private static final int VERSION = 1;

  /** Stands for a chunk that holds a {@link RelayTally} as JSON, and no rows. */
  static final TableDay COUNTS = new TableDay("", "", "", 0);

  static TableDay deadLetters(int day) {
    return new TableDay("", DeadLetters.TABLE, DeadLetters.LAYOUT, day);
  }

  static TableDay decode(Decoder in) {
    StateVersions.check(in, VERSION);
    in.readFixedLong();
    return new TableDay(in.readString(), in.readString(), in.readString(), in.readInt());
  }

  void encode(Encoder out) {
    out.writeByte(VERSION);
    out.writeFixedLong(hash());
    out.writeString(tenant);
    out.writeString(dataset);
    out.writeString(layout);
    out.writeLong(day);
  }

  /** The same in every process. */
  long hash() {
    return HashCommon.murmurHash3(
        ((tenant.hashCode() * 1_000_003L + dataset.hashCode()) * 1_000_003L + layout.hashCode())
                * 1_000_003L
            + day);
  }

  boolean isDead() {
    return tenant.isEmpty();
  }

  /**
   * Where, within the job's folder, to publish a file. No other job's or attempt's has its name.
   */
  String newPath(int run, long rows) {
    String path =
        String.format(
            Locale.ROOT,
            "%s/date=%s/run-%06d-%s-%d.parquet",
            dataset,
            LocalDate.ofEpochDay(day),
            run,
            UUID.randomUUID(),
            rows);
    return isDead() ? path : Outbox.pathOf(tenant, path);
  }
}
