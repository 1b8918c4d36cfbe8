package dev.footfall.stream.internal;

import static java.util.Objects.requireNonNullElse;

import dev.footfall.codec.Decoder;
import dev.footfall.event.Rejection;
import dev.footfall.fold.internal.KeptVisitor;
import dev.footfall.folder.internal.StateFiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.function.IOConsumer;

/** Reads a bucket's state file a visitor at a time, for others than the next run. */
public final class HandedVisitors implements BucketBlock.Handler {

  private final Map<VisitorKey, List<byte[]>> waiting = new HashMap<>();

  private HandedVisitors() {}

  /** Reads the file twice, as the waiting events come after the visitors and are far fewer. */
  public static void read(String path, IOConsumer<KeptVisitor> handler) throws IOException {
    HandedVisitors events = new HandedVisitors();
    StateFiles.read(
        path,
        record -> {
          Decoder in = record.decoder();
          if (in.readByte() != Bucket.VISITOR) {
            BucketBlock.read(in.readBytes(), events);
          }
        });
    StateFiles.read(
        path,
        record -> {
          Decoder in = record.decoder();
          if (in.readByte() == Bucket.VISITOR) {
            VisitorKey key = VisitorKey.decode(in);
            byte[] rules = SavedVisitor.decode(in.readBytes()).rules();
            List<byte[]> later = requireNonNullElse(events.waiting.remove(key), List.of());
            handler.accept(new KeptVisitor(key.visitor(), rules, later));
          }
        });
    for (Map.Entry<VisitorKey, List<byte[]>> rest : events.waiting.entrySet()) {
      handler.accept(new KeptVisitor(rest.getKey().visitor(), null, rest.getValue()));
    }
  }

  @Override
  public void event(long time, VisitorKey visitor, byte[] body) {
    waiting.computeIfAbsent(visitor, absent -> new ArrayList<>()).add(body);
  }

  @Override
  public void rejection(Rejection rejection) {
    // It says nothing of a visitor.
  }

  @Override
  public void tally(Tally tally) {
    // Nor does this.
  }
}
