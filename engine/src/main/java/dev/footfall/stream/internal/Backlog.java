package dev.footfall.stream.internal;

import com.google.common.collect.Lists;
import dev.footfall.folder.internal.Json;
import dev.footfall.folder.internal.StateFiles;
import dev.footfall.sort.internal.Block;
import dev.footfall.sort.internal.RecordCursor;
import dev.footfall.sort.internal.RecordWriter;
import dev.footfall.stage.internal.Records;
import dev.footfall.storage.internal.Storage;
import dev.footfall.table.internal.Staging;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import org.apache.beam.sdk.state.BagState;

/**
 * The records of a bucket that have not been folded. The runner's state holds a few megabytes of
 * them and staged files the rest, so that neither the heap nor a checkpoint grows with a backlog.
 */
final class Backlog {
  static final int MOST_IN_STATE = 4 << 20;

  private static final int BLOCK_BYTES = 256 << 10;

  private final BucketHead head;
  private final BagState<byte[]> blocks;
  private final BagState<String> spills;
  private final LongFunction<Staging> stagings;
  private final Block later = new Block();

  /** Is shown a record, and the time of its event; {@link Long#MIN_VALUE} if it is no event. */
  interface Handler {
    void accept(RecordCursor record, long time) throws IOException;
  }

  /**
   * A file of records.
   *
   * @param folder its own, which earlier attempts at it share
   * @param earliest no record's time is before it
   */
  private record Spill(String folder, String path, long earliest, long bytes) {}

  /** Takes what gives the staging folder for the file of each number. */
  Backlog(
      BucketHead head,
      BagState<byte[]> blocks,
      BagState<String> spills,
      LongFunction<Staging> stagings) {
    this.head = head;
    this.blocks = blocks;
    this.spills = spills;
    this.stagings = stagings;
  }

  void add(byte[] block) throws IOException {
    head.newBytes += block.length;
    hold(block);
  }

  /**
   * Takes out the records, but for the events from a time on.
   *
   * @return the staging folders that are of no use once a checkpoint holds this
   */
  List<String> takeBefore(long until, Handler handler) throws IOException {
    List<byte[]> inState = Lists.newArrayList(blocks.read());
    List<String> inFiles = Lists.newArrayList(spills.read());
    clear();
    StateFiles.RecordHandler sorter =
        record -> {
          long time = Records.timeOf(record);
          if (time < until) {
            handler.accept(record, time);
          } else {
            holdLater(record);
          }
        };
    List<String> spent = new ArrayList<>();
    for (String stored : inFiles) {
      Spill spill = Json.read(stored, Spill.class);
      if (spill.earliest() < until) {
        read(spill, sorter);
        spent.add(spill.folder());
      } else {
        spills.add(stored);
        head.heldBytes += spill.bytes();
      }
    }
    for (byte[] block : inState) {
      for (RecordCursor record = Block.records(block); record.next(); ) {
        sorter.accept(record);
      }
    }
    hold(later.take());
    return spent;
  }

  void clear() {
    blocks.clear();
    spills.clear();
    head.newBytes = 0;
    head.heldBytes = 0;
    head.blockBytes = 0;
  }

  private void holdLater(RecordCursor record) throws IOException {
    int before = later.size();
    later.add(record.array(), record.offset(), record.length());
    head.heldBytes += later.size() - before;
    if (later.size() > BLOCK_BYTES) {
      hold(later.take());
    }
  }

  private void hold(byte[] block) throws IOException {
    if (block.length > 0) {
      blocks.add(block);
      head.blockBytes += block.length;
    }
    if (head.blockBytes > MOST_IN_STATE) {
      spill();
    }
  }

  private void spill() throws IOException {
    Staging staging = stagings.apply(++head.spills);
    String path = staging.newPath();
    long earliest = Long.MAX_VALUE;
    try (RecordWriter out = StateFiles.create(staging.resolve(path))) {
      for (byte[] block : blocks.read()) {
        for (RecordCursor record = Block.records(block); record.next(); ) {
          earliest = Math.min(earliest, Records.timeOf(record));
          out.add(record.array(), record.offset(), record.length());
        }
      }
    }
    spills.add(Json.write(new Spill(staging.folder(), path, earliest, head.blockBytes)));
    blocks.clear();
    head.blockBytes = 0;
  }

  private void read(Spill spill, StateFiles.RecordHandler handler) throws IOException {
    String path = stagings.apply(0).resolve(spill.path());
    if (Storage.of(path).find(path).isEmpty()) {
      throw StreamOutput.gone(path);
    }
    StateFiles.read(path, handler);
  }
}
