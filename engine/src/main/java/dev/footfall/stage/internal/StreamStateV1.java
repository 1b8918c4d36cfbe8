package dev.footfall.stage.internal;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.Visitor;
import dev.footfall.fold.FoldKey;
import dev.footfall.folder.internal.StateFiles;
import dev.footfall.sort.internal.Block;
import dev.footfall.sort.internal.RecordCursor;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/** Reads what a stream of version 1 left for its next run, which had records of its own. */
final class StreamStateV1 {
  private static final int VISITOR = 0;

  private StreamStateV1() {}

  /** Shows a visitor's state, or a block of waiting events, as today's records. */
  static void convertBucket(RecordCursor old, StateFiles.RecordHandler handler) throws IOException {
    Decoder in = old.decoder();
    Block converted = new Block();
    Encoder record = new Encoder();
    if (in.readByte() == VISITOR) {
      begin(in, Records.STATE, record);
      Decoder saved = new Decoder(in.readBytes(), 1);
      long wake = saved.readLong();
      boolean quiet = saved.readBoolean();
      saved.readList(Decoder::readInt);
      new KeyState(wake, quiet, 0, saved.readBytes(), List.of()).encode(record);
      converted.add(record.array(), 0, record.size());
    } else {
      byte[] block = in.readBytes();
      // After a version and the earliest time come events, each after its kind and its time.
      for (Decoder events = new Decoder(block, 1 + Long.BYTES);
          events.position() < block.length; ) {
        events.skip(1);
        events.readLong();
        begin(events, Records.EVENT, record);
        byte[] body = events.readBytes();
        record.writeRaw(body, 0, body.length);
        converted.add(record.array(), 0, record.size());
      }
    }
    for (RecordCursor records = Block.records(converted.take()); records.next(); ) {
      handler.accept(records);
    }
  }

  private static void begin(Decoder in, int kind, Encoder record) {
    Records.writeKey(FoldKey.VISITOR, Visitor.CODEC.decode(new Decoder(in.readBytes())), record);
    record.writeByte(kind);
  }

  /** The sums of the open days, which were all in one record, after a version. */
  static RecordSource days(RecordCursor old) {
    byte[] days = old.decoder().readBytes();
    return RecordSource.of(Arrays.copyOfRange(days, 1, days.length));
  }
}
