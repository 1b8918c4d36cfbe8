package dev.footfall.stream.internal;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.fold.Fold;
import dev.footfall.folder.internal.StateFiles;
import dev.footfall.sort.internal.RecordWriter;
import java.io.IOException;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import org.apache.beam.sdk.state.BagState;
import org.apache.beam.sdk.state.MapState;

/** The state of one bucket of visitors, for the length of one call. */
final class Bucket {
  /** The first byte of a record in a state file. */
  static final int VISITOR = 0;

  private static final int BLOCK = 1;

  final int number;
  final BucketHead head;
  final VisitorStore visitors;
  final BagState<byte[]> waiting;

  Bucket(
      int number,
      BucketHead head,
      BagState<byte[]> waiting,
      MapState<String, byte[]> visitors,
      MapState<Long, byte[]> agenda) {
    this.number = number;
    this.head = head;
    this.waiting = waiting;
    this.visitors = new VisitorStore(head, visitors, agenda);
  }

  String name() {
    return String.format(Locale.ROOT, "%04d", number);
  }

  void add(byte[] block) {
    if (BucketBlock.earliestIn(block) != Fold.END) {
      waiting.add(block);
      head.newBytes += block.length;
    }
  }

  FlushReport.Standing standing() {
    return new FlushReport.Standing(
        head.foldedTo,
        new TreeSet<>(head.openDays.keySet()),
        head.visitors,
        head.visitorBytes + head.heldBytes);
  }

  /** Writes the visitors and the waiting events, for the next run. */
  void writeTo(String path) throws IOException {
    try (RecordWriter out = StateFiles.create(path)) {
      Encoder record = new Encoder();
      for (Map.Entry<String, byte[]> visitor : visitors.all()) {
        record.clear();
        record.writeByte(VISITOR);
        new VisitorKey(visitor.getKey()).encode(record);
        record.writeBytes(visitor.getValue());
        out.add(record);
      }
      for (byte[] block : waiting.read()) {
        record.clear();
        record.writeByte(BLOCK);
        record.writeBytes(block);
        out.add(record);
      }
    }
  }

  /** Reads, into an empty bucket, what {@link #writeTo} wrote. */
  void readFrom(String path) throws IOException {
    StateFiles.read(
        path,
        record -> {
          Decoder in = record.decoder();
          if (in.readByte() == VISITOR) {
            visitors.replace(VisitorKey.decode(in), null, SavedVisitor.decode(in.readBytes()));
          } else {
            add(in.readBytes());
          }
        });
    visitors.save();
  }
}
