package dev.footfall.stream.internal;

import dev.footfall.folder.internal.StateFiles;
import dev.footfall.shuffle.internal.BucketWriter;
import dev.footfall.sort.internal.Block;
import dev.footfall.sort.internal.RecordCursor;
import dev.footfall.stage.internal.KeptState;
import dev.footfall.stage.internal.Records;
import dev.footfall.stage.internal.RunContext;
import dev.footfall.stage.internal.Stage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import org.apache.beam.sdk.state.BagState;
import org.apache.beam.sdk.state.MapState;

/** The state of one bucket of one stage, for the length of one call. */
final class Bucket {
  private static final int BLOCK_BYTES = 1 << 20;

  final Stage stage;
  final int number;
  final BucketHead head;
  final KeyStates keys;

  /** Blocks of the records that have not been folded. */
  private final BagState<byte[]> waiting;

  Bucket(
      Stage stage,
      int number,
      BucketHead head,
      BagState<byte[]> waiting,
      MapState<String, byte[]> keys,
      MapState<Long, byte[]> agenda) {
    this.stage = stage;
    this.number = number;
    this.head = head;
    this.waiting = waiting;
    this.keys = new KeyStates(head, keys, agenda);
  }

  String name() {
    return stage.partName(number);
  }

  void add(byte[] block) {
    waiting.add(block);
    head.newBytes += block.length;
  }

  /** Takes in its share of the state that the run began with, as records that wait. */
  void addKept(RunContext run) throws IOException {
    int buckets = run.bucketsOf(stage.key());
    List<byte[]> blocks = new ArrayList<>();
    Block block = new Block();
    for (String path : run.base().stateFiles()) {
      if (Stage.ofStateFile(path) == stage.key()) {
        KeptState.keys(run.staging().resolve(path))
            .forEach(
                record -> {
                  if (BucketWriter.bucketOf(Records.hashOf(record), buckets) == number) {
                    pack(record, block, blocks);
                  }
                });
      }
    }
    blocks.add(block.take());
    blocks.forEach(this::add);
  }

  /** Takes out the waiting records, but for the events from a time on. */
  void takeBefore(long time, StateFiles.RecordHandler handler) throws IOException {
    List<byte[]> held = new ArrayList<>();
    Block later = new Block();
    for (byte[] block : waiting.read()) {
      for (RecordCursor record = Block.records(block); record.next(); ) {
        if (Records.timeOf(record) < time) {
          handler.accept(record);
        } else {
          pack(record, later, held);
        }
      }
    }
    held.add(later.take());
    waiting.clear();
    held.forEach(waiting::add);
    head.newBytes = 0;
    head.heldBytes = held.stream().mapToLong(block -> block.length).sum();
  }

  private static void pack(RecordCursor record, Block block, List<byte[]> full) {
    block.add(record.array(), record.offset(), record.length());
    if (block.size() > BLOCK_BYTES) {
      full.add(block.take());
    }
  }

  /** Drops all its state, once it has ended. */
  void clear() {
    waiting.clear();
    keys.clear();
  }

  FlushReport.Standing standing() {
    return new FlushReport.Standing(
        stage.key(),
        head.foldedTo,
        new TreeSet<>(head.openDays.keySet()),
        head.keys,
        head.keyBytes + head.heldBytes);
  }
}
