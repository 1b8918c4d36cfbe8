package dev.footfall.shuffle.internal;

import static java.util.Objects.requireNonNull;

import dev.footfall.sort.internal.ExternalSorter;
import dev.footfall.sort.internal.Slabs;
import dev.footfall.storage.internal.ScratchFiles;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A scratch file that holds blocks while only their addresses cross the direct runner's shuffle,
 * which keeps everything on the heap. It works because that runner is one process. Blocks are not
 * compressed: a local disk takes them faster than a core packs them.
 */
final class ScratchBlocks implements Closeable {
  private static final Map<String, ScratchBlocks> OPEN = new ConcurrentHashMap<>();

  private final String name = UUID.randomUUID().toString();
  private final Slabs slabs = new Slabs();
  private final AtomicLong size = new AtomicLong();
  private final FileChannel file = ScratchFiles.open();

  private ScratchBlocks() throws IOException {}

  static ScratchBlocks create() throws IOException {
    ScratchBlocks scratch = new ScratchBlocks();
    OPEN.put(scratch.name, scratch);
    return scratch;
  }

  static ScratchBlocks named(String name) {
    return requireNonNull(OPEN.get(name), "the run is over");
  }

  String name() {
    return name;
  }

  /** Stores a block, and gives its address. */
  byte[] put(ByteBuffer block) throws IOException {
    long start = size.getAndAdd(block.limit());
    while (block.hasRemaining()) {
      file.write(block, start + block.position());
    }
    return ByteBuffer.allocate(Long.BYTES + Integer.BYTES)
        .putLong(start)
        .putInt(block.limit())
        .array();
  }

  /** A sorter for the blocks of one bucket. */
  ExternalSorter newSorter() {
    return new ExternalSorter(ExternalSorter.budgetPerCore(), slabs);
  }

  /** Gives a sorter the block at an address. */
  void addTo(ExternalSorter sorter, byte[] address) throws IOException {
    ByteBuffer place = ByteBuffer.wrap(address);
    long start = place.getLong();
    sorter.addBlock(
        place.getInt(),
        block -> {
          while (block.hasRemaining()) {
            if (file.read(block, start + block.position()) < 0) {
              throw new EOFException("the scratch file is cut short");
            }
          }
        });
  }

  @Override
  public void close() throws IOException {
    OPEN.remove(name);
    file.close();
  }
}
