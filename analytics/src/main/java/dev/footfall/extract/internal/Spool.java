package dev.footfall.extract.internal;

import dev.footfall.codec.Encoder;
import dev.footfall.shuffle.internal.BucketWriter;
import dev.footfall.shuffle.internal.Buckets;
import dev.footfall.sort.internal.RecordReader;
import dev.footfall.sort.internal.RecordWriter;
import dev.footfall.storage.internal.Storage;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A staged file of hits between the shuffle by visitor and the shuffle by key.
 *
 * @param tally of the work that led to it, encoded
 */
record Spool(String path, String tally) implements Buckets.Task {
  static HitOutput create(String path) throws IOException {
    RecordWriter writer = new RecordWriter(Storage.of(path).create(path));
    Encoder record = new Encoder();
    return new HitOutput() {
      @Override
      public void add(List<@Nullable String> values) throws IOException {
        record.clear();
        Shuffled.writeValues(values, record);
        writer.add(record);
      }

      @Override
      public void close() throws IOException {
        writer.close();
      }
    };
  }

  /** Sends the hits on to the join. */
  @Override
  public void fill(BucketWriter out) throws IOException {
    try (InputStream in = new BufferedInputStream(Storage.of(path).open(path))) {
      RecordReader records = new RecordReader(in);
      Encoder record = new Encoder();
      while (records.next()) {
        Join.sendHit(Shuffled.readValues(records.decoder()), record, out);
      }
    }
    Tally carried = new Tally();
    carried.add(tally);
    Shuffled.send(carried, out);
  }
}
