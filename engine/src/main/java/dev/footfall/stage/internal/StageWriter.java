package dev.footfall.stage.internal;

import dev.footfall.codec.Encoder;
import dev.footfall.codec.internal.Hashes;
import dev.footfall.event.Event;
import dev.footfall.event.Visitor;
import dev.footfall.fold.FoldKey;
import dev.footfall.fold.internal.KeyedEvents;
import dev.footfall.shuffle.internal.BucketWriter;
import dev.footfall.sort.internal.Block;
import dev.footfall.sort.internal.RecordCursor;
import java.io.IOException;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Sends records to the buckets of stages, in blocks. */
public final class StageWriter {
  private final RunContext run;
  private final Target target;
  private final @Nullable BucketWriter[] writers = new BucketWriter[FoldKey.values().length];
  private final Encoder record = new Encoder();

  /** Takes the records out of each block that it is shown. */
  public interface Target {
    void send(FoldKey stage, int bucket, Block block);
  }

  public StageWriter(RunContext run, Target target) {
    this.run = run;
    this.target = target;
  }

  /** Sends an event to a stage, under its key there. */
  void add(FoldKey stage, Visitor key, Event event, boolean provisional) {
    long hash = Records.writeKey(stage, key, record);
    Records.writeEvent(stage, event, provisional, record);
    writerOf(stage).add(hash, record);
  }

  /** A hash of all that the latest {@link #add} or {@link #digestOf} encoded. */
  long latestDigest() {
    return Hashes.of(record.array(), 0, record.size());
  }

  /** What {@link #latestDigest} would be once an event that was read is added. */
  long digestOf(Event event) {
    FoldKey stage = FoldKey.ORDER.of(event) == null ? FoldKey.VISITOR : FoldKey.ORDER;
    Records.writeKey(stage, KeyedEvents.keyOf(stage, event), record);
    Records.writeEvent(stage, event, /* provisional= */ false, record);
    return latestDigest();
  }

  /** Sends on a record that a state file holds. */
  public void addKept(RecordCursor kept) {
    writerOf(Records.stageOf(kept))
        .add(Records.hashOf(kept), kept.array(), kept.offset(), kept.length());
  }

  /** Sends on the records of a block that another writer of this run has filled. */
  public void addBlock(FoldKey stage, int bucket, byte[] records) throws IOException {
    writerOf(stage).addAll(bucket, Block.records(records));
  }

  /** Sends a note to one bucket of the stage by visitor. Notes with equal numbers meet. */
  public void addNote(int number, Encoder note) {
    writerOf(FoldKey.VISITOR).add(number, note);
  }

  /** Sends a note to every bucket of every stage. */
  public void broadcast(Encoder note) {
    for (FoldKey stage : FoldKey.values()) {
      writerOf(stage).broadcast(note);
    }
  }

  /** Sends the blocks that are not full. */
  public void flush() {
    Arrays.stream(writers).filter(Objects::nonNull).forEach(BucketWriter::flush);
  }

  private BucketWriter writerOf(FoldKey stage) {
    BucketWriter writer = writers[stage.ordinal()];
    if (writer == null) {
      writer =
          new BucketWriter(
              run.bucketsOf(stage), (bucket, block) -> target.send(stage, bucket, block));
      writers[stage.ordinal()] = writer;
    }
    return writer;
  }
}
