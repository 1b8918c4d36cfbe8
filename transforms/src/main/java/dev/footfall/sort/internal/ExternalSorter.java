package dev.footfall.sort.internal;

import dev.footfall.codec.Encoder;
import dev.footfall.storage.internal.ScratchFiles;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.PriorityQueue;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.output.CloseShieldOutputStream;

/**
 * Sorts records as unsigned bytes, in a fixed amount of memory and as much disk as it takes. Beam's
 * sorter costs two arrays and a copy for each record, and keeps its spill files until the JVM ends.
 */
public final class ExternalSorter implements Closeable {
  private static final int BLOCK_BYTES = 128 << 10;
  private static final long LEAST_BUDGET = 16 << 20;
  private static final long MOST_BUDGET = 512 << 20;

  private final long budget;
  private final Slabs slabs;
  private final List<byte[]> taken = new ArrayList<>();
  private final Block pending = new Block();
  private final List<FileChannel> spills = new ArrayList<>();
  private MemoryRun run = new MemoryRun();

  /** What is free of the latest slab. */
  private ByteBuffer room = ByteBuffer.allocate(0);

  /** With a number of bytes that it may hold in memory. */
  public ExternalSorter(long budget) {
    this(budget, new Slabs());
  }

  /** The same, for one of many sorters. Its records cannot be read once it is closed. */
  public ExternalSorter(long budget, Slabs slabs) {
    this.budget = budget;
    this.slabs = slabs;
  }

  /** What one sorter may hold, if every core runs one and they are to take a third of the heap. */
  public static long budgetPerCore() {
    Runtime runtime = Runtime.getRuntime();
    long share = runtime.maxMemory() / 3 / runtime.availableProcessors();
    return Math.max(LEAST_BUDGET, Math.min(MOST_BUDGET, share));
  }

  public void add(Encoder record) throws IOException {
    add(record.array(), 0, record.size());
  }

  /** Adds a copy of a cursor's record. */
  public void add(RecordCursor record) throws IOException {
    add(record.array(), record.offset(), record.length());
  }

  private void add(byte[] source, int offset, int length) throws IOException {
    pending.add(source, offset, length);
    if (pending.size() >= BLOCK_BYTES) {
      addBlock(pending.take());
    }
  }

  /** Adds the records of an uncompressed {@link Block}, which is kept and not copied. */
  public void addBlock(byte[] block) throws IOException {
    keep(block, 0, block.length);
  }

  /** Adds a block of a known size, which a reader puts into the buffer that it is given. */
  public void addBlock(int size, IOConsumer<ByteBuffer> reader) throws IOException {
    if (room.remaining() < size) {
      room = ByteBuffer.wrap(slabs.take(size));
      taken.add(room.array());
    }
    int start = room.position();
    reader.accept(room.slice(start, size));
    room.position(start + size);
    keep(room.array(), start, start + size);
  }

  private void keep(byte[] array, int from, int to) throws IOException {
    run.add(array, from, to);
    if (run.isFull(budget)) {
      spill();
    }
  }

  /** Ends the adding, and gives the records in order. */
  public RecordCursor sorted() throws IOException {
    byte[] last = pending.take();
    run.add(last, 0, last.length);
    run.sort();
    if (spills.isEmpty()) {
      return run;
    }
    List<RecordCursor> runs = new ArrayList<>(List.of(run));
    for (FileChannel spill : spills) {
      runs.add(
          new RecordReader(new BufferedInputStream(Channels.newInputStream(spill.position(0)))));
    }
    return new Merge(runs);
  }

  @Override
  public void close() throws IOException {
    clear();
    IOUtils.close(spills.toArray(Closeable[]::new));
  }

  private void spill() throws IOException {
    FileChannel file = ScratchFiles.open();
    spills.add(file);
    run.sort();
    OutputStream stream = CloseShieldOutputStream.wrap(Channels.newOutputStream(file));
    try (RecordWriter out = new RecordWriter(new BufferedOutputStream(stream))) {
      while (run.next()) {
        out.add(run.array(), run.offset(), run.length());
      }
    }
    clear();
  }

  private void clear() {
    run = new MemoryRun();
    room = ByteBuffer.allocate(0);
    slabs.giveBack(taken);
    taken.clear();
  }

  /** Compares two records that lie in blocks. */
  static int compare(byte[] left, int leftOffset, byte[] right, int rightOffset) {
    return Arrays.compareUnsigned(
        left,
        leftOffset,
        leftOffset + Block.lengthOf(left, leftOffset),
        right,
        rightOffset,
        rightOffset + Block.lengthOf(right, rightOffset));
  }

  private static final class Merge implements RecordCursor {
    private final PriorityQueue<RecordCursor> waiting =
        new PriorityQueue<>((a, b) -> compare(a.array(), a.offset(), b.array(), b.offset()));
    private RecordCursor current;

    Merge(List<RecordCursor> runs) throws IOException {
      current = runs.get(0);
      for (RecordCursor other : runs.subList(1, runs.size())) {
        if (other.next()) {
          waiting.add(other);
        }
      }
    }

    @Override
    public boolean next() throws IOException {
      if (current.next()) {
        waiting.add(current);
      }
      if (waiting.isEmpty()) {
        return false;
      }
      current = waiting.remove();
      return true;
    }

    @Override
    public byte[] array() {
      return current.array();
    }

    @Override
    public int offset() {
      return current.offset();
    }

    @Override
    public int length() {
      return current.length();
    }
  }
}
