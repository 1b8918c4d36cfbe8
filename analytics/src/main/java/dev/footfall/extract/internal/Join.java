package dev.footfall.extract.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.codec.internal.Hashes;
import dev.footfall.export.internal.Export;
import dev.footfall.shuffle.internal.BucketWriter;
import dev.footfall.shuffle.internal.Buckets;
import dev.footfall.sort.internal.RecordCursor;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A left join of hits with an outside table. Both sides are sorted by key, the outside row ahead of
 * its hits, so that only one row is held at a time.
 */
record Join(Extraction extraction, Export export) implements Buckets.Job {
  private static final CharMatcher BLANK_OR_ZERO = CharMatcher.anyOf("0:-_. ");

  /** Sends a file's hits to their keys' buckets. */
  record SendHits(FeedFile feed) implements Buckets.Task {
    @Override
    public void fill(BucketWriter out) throws IOException {
      Tally tally = new Tally();
      Encoder record = new Encoder();
      feed.read(tally, (values, event, excluded) -> sendHit(values, record, out));
      Shuffled.send(tally, out);
    }
  }

  /** Sends the outside rows to their keys' buckets. */
  record SendOutside(OutsideTable table) implements Buckets.Task {
    @Override
    public void fill(BucketWriter out) throws IOException {
      Tally tally = new Tally();
      Encoder record = new Encoder();
      table.read(
          tally::warn,
          (line, written, values) -> {
            String key = keyOf(written);
            if (key == null) {
              tally.count(Tally.Count.OUTSIDE_WITHOUT_KEY);
              return;
            }
            long hash = Hashes.of(key);
            Shuffled.beginRow(hash, record);
            record.writeString(key);
            record.writeBoolean(false);
            record.writeFixedLong(line);
            Shuffled.writeValues(values, record);
            out.add(hash, record);
          });
      Shuffled.send(tally, out);
    }
  }

  private record Unmatched(String key, long line) {}

  /** Sends a hit whose last value is its key. */
  static void sendHit(List<@Nullable String> values, Encoder record, BucketWriter out) {
    String key = keyOf(values.get(values.size() - 1));
    // Hits with no key may be most of them, and must not all go to one bucket.
    long hash = Hashes.of(key != null ? key : values.toString());
    Shuffled.beginRow(hash, record);
    record.writeString(key);
    record.writeBoolean(true);
    Shuffled.writeValues(values.subList(0, values.size() - 1), record);
    out.add(hash, record);
  }

  private static @Nullable String keyOf(@Nullable String written) {
    return written == null || BLANK_OR_ZERO.matchesAllOf(written.strip()) ? null : written.strip();
  }

  @Override
  public String drain(int bucket, RecordCursor sorted) throws IOException {
    OutsideTable table = requireNonNull(extraction.outside());
    List<@Nullable String> noValues = Collections.nCopies(table.columns().size(), null);
    Tally tally = new Tally();
    try (HitOutput out = new ExtractFile(extraction, export, bucket, tally);
        SideFile unmatched = new SideFile(export, SideFile.UNMATCHED, bucket, tally)) {
      OutsideRow held = null;
      for (Decoder row = Shuffled.nextRow(sorted, tally);
          row != null;
          row = Shuffled.nextRow(sorted, tally)) {
        String key = row.readNullableString();
        boolean isHit = row.readBoolean();
        if (!isHit) {
          OutsideRow next =
              new OutsideRow(requireNonNull(key), row.readFixedLong(), Shuffled.readValues(row));
          if (held != null && held.key.equals(key)) {
            throw table.repeatedKey(next.key, held.line, next.line);
          }
          release(held, tally, unmatched);
          held = next;
          continue;
        }
        List<@Nullable String> values = Shuffled.readValues(row);
        if (held != null && held.key.equals(key)) {
          held.matched = true;
          values.addAll(held.values);
          tally.count(Tally.Count.HITS_MATCHED);
        } else {
          values.addAll(noValues);
          tally.count(key == null ? Tally.Count.HITS_WITHOUT_KEY : Tally.Count.HITS_UNMATCHED);
        }
        out.add(values);
      }
      release(held, tally, unmatched);
    }
    return tally.encode();
  }

  private static void release(@Nullable OutsideRow row, Tally tally, SideFile unmatched)
      throws IOException {
    if (row == null) {
      return;
    }
    tally.count(row.matched ? Tally.Count.OUTSIDE_MATCHED : Tally.Count.OUTSIDE_UNMATCHED);
    if (!row.matched) {
      unmatched.add(new Unmatched(row.key, row.line));
    }
  }

  private static final class OutsideRow {
    final String key;
    final long line;
    final List<@Nullable String> values;
    boolean matched;

    OutsideRow(String key, long line, List<@Nullable String> values) {
      this.key = key;
      this.line = line;
      this.values = values;
    }
  }
}
