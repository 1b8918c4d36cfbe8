package dev.footfall.shuffle.internal;

import dev.footfall.codec.Encoder;
import dev.footfall.sort.internal.Block;
import dev.footfall.sort.internal.RecordCursor;
import java.io.IOException;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Gathers one task's records into a block for each bucket, and sends each as it fills. */
public final class BucketWriter {
  private static final int ALL_BLOCKS_BYTES = 24 << 20;
  private static final int SMALLEST_BLOCK = 16 << 10;
  private static final int LARGEST_BLOCK = 256 << 10;

  private final Block[] blocks;
  private final int blockBytes;
  private final BiConsumer<Integer, Block> send;

  /** {@code send} must take the records out of the block that it is shown. */
  public BucketWriter(int buckets, BiConsumer<Integer, Block> send) {
    this.blocks = Stream.generate(Block::new).limit(buckets).toArray(Block[]::new);
    this.blockBytes = Math.max(SMALLEST_BLOCK, Math.min(LARGEST_BLOCK, ALL_BLOCKS_BYTES / buckets));

    this.send = send;
  }

  /** Sends a record to the bucket of a hash. Records with equal hashes meet. */
  public void add(long hash, Encoder record) {
    add(hash, record.array(), 0, record.size());
  }

  /** As above, for part of an array. */
  public void add(long hash, byte[] source, int offset, int length) {
    addTo(bucketOf(hash, blocks.length), source, offset, length);
  }

  /** A hash's low half picks the bucket, which leaves the high half to sort by. */
  public static int bucketOf(long hash, int buckets) {
    return (int) ((hash & 0xFFFF_FFFFL) % buckets);
  }

  /** Sends records whose bucket is known. */
  public void addAll(int bucket, RecordCursor records) throws IOException {
    while (records.next()) {
      addTo(bucket, records.array(), records.offset(), records.length());
    }
  }

  /** Sends a record to every bucket. */
  public void broadcast(Encoder record) {
    for (int bucket = 0; bucket < blocks.length; bucket++) {
      addTo(bucket, record.array(), 0, record.size());
    }
  }

  /** Sends the blocks that are not full. */
  public void flush() {
    for (int bucket = 0; bucket < blocks.length; bucket++) {
      if (blocks[bucket].size() > 0) {
        send.accept(bucket, blocks[bucket]);
      }
    }
  }

  private void addTo(int bucket, byte[] source, int offset, int length) {
    Block block = blocks[bucket];
    block.add(source, offset, length);
    if (block.size() >= blockBytes) {
      send.accept(bucket, block);
    }
  }
}
