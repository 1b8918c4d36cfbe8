package dev.footfall.extract.internal;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.codec.internal.Hashes;
import dev.footfall.event.Event;
import dev.footfall.event.EventCodec;
import dev.footfall.export.internal.Export;
import dev.footfall.folder.internal.Json;
import dev.footfall.shuffle.internal.BucketWriter;
import dev.footfall.shuffle.internal.Buckets;
import dev.footfall.sort.internal.RecordCursor;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Gives hits the session ids that {@code analyze} gives them, by running its rules on each
 * visitor's hits in order. Ahead of a join, a bucket's hits go to a {@link Spool}.
 */
record SessionNaming(Extraction extraction, Export export) implements Buckets.Job {
  /** Sends a file's hits to their visitors' buckets. */
  record Send(FeedFile feed) implements Buckets.Task {
    @Override
    public void fill(BucketWriter out) throws IOException {
      Tally tally = new Tally();
      Encoder record = new Encoder();
      feed.read(
          tally,
          (values, event, excluded) -> {
            long hash = Hashes.of(event.visitor().key());
            Shuffled.beginRow(hash, record);
            EventCodec.INSTANCE.encode(event, record);
            record.writeBoolean(excluded);
            Shuffled.writeValues(values, record);
            out.add(hash, record);
          });
      Shuffled.send(tally, out);
    }
  }

  @Override
  public String drain(int bucket, RecordCursor sorted) throws IOException {
    Tally tally = new Tally();
    if (extraction.outside() == null) {
      try (HitOutput out = new ExtractFile(extraction, export, bucket, tally)) {
        name(sorted, tally, out);
      }
      return tally.encode();
    }
    String path = export.newPath();
    try (HitOutput out = Spool.create(path)) {
      name(sorted, tally, out);
    }
    return Json.write(new Spool(path, tally.encode()));
  }

  private void name(RecordCursor sorted, Tally tally, HitOutput out) throws IOException {
    List<String> names = extraction.hitColumns();
    int[] columns =
        IntStream.range(0, names.size())
            .filter(i -> names.get(i).equalsIgnoreCase(Extraction.SESSION_ID))
            .toArray();
    VisitorSessions sessions = null;
    for (Decoder row = Shuffled.nextRow(sorted, tally);
        row != null;
        row = Shuffled.nextRow(sorted, tally)) {
      Event event = EventCodec.INSTANCE.decode(row);
      if (sessions == null || !sessions.isOf(event.visitor())) {
        finish(sessions);
        sessions = new VisitorSessions(extraction.sessionRules(), event.visitor());
      }
      boolean excluded = row.readBoolean();
      List<@Nullable String> values = Shuffled.readValues(row);
      if (excluded) {
        out.add(values);
      } else {
        sessions.add(
            event,
            sessionId -> {
              for (int column : columns) {
                values.set(column, sessionId);
              }
              out.add(values);
            });
      }
    }
    finish(sessions);
  }

  private static void finish(@Nullable VisitorSessions sessions) throws IOException {
    if (sessions != null) {
      sessions.endInstant();
    }
  }
}
