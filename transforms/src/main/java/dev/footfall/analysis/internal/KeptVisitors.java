package dev.footfall.analysis.internal;

import dev.footfall.codec.Decoder;
import dev.footfall.event.Visitor;
import dev.footfall.fold.internal.KeptVisitor;
import dev.footfall.folder.internal.StateFiles;
import dev.footfall.sort.internal.RecordCursor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/** Reads a batch's state file a visitor at a time, for others than the next run. */
public final class KeptVisitors {
  private final IOConsumer<KeptVisitor> handler;
  private @Nullable Visitor visitor;
  private byte @Nullable [] rules;
  private List<byte[]> events = new ArrayList<>();

  private KeptVisitors(IOConsumer<KeptVisitor> handler) {
    this.handler = handler;
  }

  public static void read(String path, IOConsumer<KeptVisitor> handler) throws IOException {
    KeptVisitors reader = new KeptVisitors(handler);
    StateFiles.read(path, reader::add);
    reader.finishVisitor();
  }

  private void add(RecordCursor record) throws IOException {
    Decoder in = Records.afterHash(record);
    Visitor owner = Visitor.CODEC.decode(in);
    if (!owner.equals(visitor)) {
      finishVisitor();
      visitor = owner;
    }
    if (in.readByte() == Records.EVENT) {
      events.add(in.readRaw(record.offset() + record.length() - in.position()));
    } else {
      // The deadline, whether it is quiet, and its open duplicates; see VisitorPass.
      in.readLong();
      in.readBoolean();
      in.readLong();
      rules = in.readBytes();
    }
  }

  private void finishVisitor() throws IOException {
    if (visitor != null) {
      handler.accept(new KeptVisitor(visitor, rules, events));
    }
    rules = null;
    events = new ArrayList<>();
  }
}
