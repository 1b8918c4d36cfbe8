package dev.footfall.shuffle.internal;

import com.github.luben.zstd.ZstdCompressCtx;
import dev.footfall.sort.internal.Block;
import dev.footfall.sort.internal.ExternalSorter;
import dev.footfall.sort.internal.RecordCursor;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import org.apache.beam.sdk.values.KV;
import org.jspecify.annotations.Nullable;

/**
 * Turns blocks into the elements of a batch's shuffle, and back.
 *
 * @param scratch the name of the {@link ScratchBlocks} that holds them; null to compress them
 *     instead
 */
public record BlockCarrier(@Nullable String scratch, BucketKeys keys) implements Serializable {
  /** Takes the records out of a bucket's block. */
  public KV<Integer, byte[]> pack(int bucket, Block block, ZstdCompressCtx compressor) {
    try {
      return KV.of(
          keys.keyOf(bucket),
          scratch == null
              ? block.takeCompressed(compressor)
              : ScratchBlocks.named(scratch).put(block.drain()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A sorter for {@link #sort}. */
  public ExternalSorter newSorter() {
    return scratch == null
        ? new ExternalSorter(ExternalSorter.budgetPerCore())
        : ScratchBlocks.named(scratch).newSorter();
  }

  /** Gives a sorter the records of a bucket's elements, and gives them back in order. */
  public RecordCursor sort(Iterable<byte[]> packed, ExternalSorter sorter) throws IOException {
    for (byte[] element : packed) {
      if (scratch == null) {
        sorter.addBlock(Block.decompress(element));
      } else {
        ScratchBlocks.named(scratch).addTo(sorter, element);
      }
    }
    return sorter.sorted();
  }
}
