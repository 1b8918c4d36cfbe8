package dev.footfall.extract.internal;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.shuffle.internal.BucketWriter;
import dev.footfall.sort.internal.RecordCursor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The first bytes of the records that an extract shuffles, which set tallies apart from rows. */
final class Shuffled {
  private static final int TALLY = 0;
  private static final int ROW = 1;

  private Shuffled() {}

  /** Starts the record of a row, which sorts by this hash first. */
  static void beginRow(long hash, Encoder record) {
    record.clear();
    record.writeByte(ROW);
    record.writeFixedLong(hash);
  }

  static void send(Tally tally, BucketWriter out) {
    Encoder record = new Encoder();
    record.writeByte(TALLY);
    record.writeString(tally.encode());
    out.add(0, record);
  }

  /** The next row, read past its hash, after adding any tallies before it; null after the last. */
  static @Nullable Decoder nextRow(RecordCursor sorted, Tally tally) throws IOException {
    while (sorted.next()) {
      Decoder record = sorted.decoder();
      if (record.readByte() == ROW) {
        record.skip(Long.BYTES);
        return record;
      }
      tally.add(record.readString());
    }
    return null;
  }

  static void writeValues(List<@Nullable String> values, Encoder record) {
    record.writeList(values, record::writeString);
  }

  /** Values that may be changed. */
  static List<@Nullable String> readValues(Decoder record) {
    return new ArrayList<>(record.<@Nullable String>readList(Decoder::readNullableString));
  }
}
