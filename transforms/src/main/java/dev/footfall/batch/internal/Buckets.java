package dev.footfall.batch.internal;

import com.github.luben.zstd.ZstdCompressCtx;
import dev.footfall.sort.internal.Block;
import dev.footfall.sort.internal.ExternalSorter;
import dev.footfall.sort.internal.RecordCursor;
import dev.footfall.storage.internal.S3Clients;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.KV;
import org.jspecify.annotations.Nullable;

/**
 * A shuffle and sort of byte records that costs the runner one element a block, not one a record.
 * {@link #fill} runs tasks that send records to buckets; after a {@code GroupByKey}, {@link #drain}
 * shows each bucket's records, in order, to a job. Memory stays bounded on every runner.
 */
public final class Buckets implements Closeable {
  private static final long BUCKET_BYTES = 96 << 20;
  private static final long SMALL_JOB_BYTES = 16 << 20;
  private static final int MOST_BUCKETS = 4096;

  private final int count;
  private final @Nullable Shelf shelf;

  /** Sends records. A runner may run it more than once, and keeps one attempt's records. */
  public interface Task extends Serializable {
    void fill(BucketWriter out) throws IOException;
  }

  /** Works through one bucket. It may be retried, so whatever it writes needs a unique name. */
  public interface Job extends Serializable {
    /** Gives a short report of what it did. */
    String drain(int bucket, RecordCursor sorted) throws IOException;
  }

  /** Keep it open until the pipeline has finished. */
  public Buckets(int count, PipelineOptions options) throws IOException {
    this.count = count;
    this.shelf = options.getRunner().getSimpleName().equals("DirectRunner") ? Shelf.create() : null;
  }

  /** One bucket for a small job; else enough for all cores, and for each to sort in memory. */
  public static int countFor(long recordBytes) {
    if (recordBytes <= SMALL_JOB_BYTES) {
      return 1;
    }
    long cores =
        Math.min(Runtime.getRuntime().availableProcessors(), recordBytes / SMALL_JOB_BYTES + 1);
    long rounds = (recordBytes - 1) / (BUCKET_BYTES * cores) + 1;
    return (int) Math.min(MOST_BUCKETS, rounds * cores);
  }

  /** The step that runs the tasks. */
  public ParDo.SingleOutput<Task, KV<Integer, byte[]>> fill() {
    return ParDo.of(new FillFn(count, shelf == null ? null : shelf.name()));
  }

  /** The step that runs a job on each bucket that was sent anything. */
  public ParDo.SingleOutput<KV<Integer, Iterable<byte[]>>, String> drain(Job job) {
    return ParDo.of(new DrainFn(job, shelf == null ? null : shelf.name()));
  }

  @Override
  public void close() throws IOException {
    if (shelf != null) {
      shelf.close();
    }
  }

  private static final class FillFn extends DoFn<Task, KV<Integer, byte[]>> {
    private static final long serialVersionUID = 1;

    private final int count;
    private final @Nullable String shelf;

    FillFn(int count, @Nullable String shelf) {
      this.count = count;
      this.shelf = shelf;
    }

    @ProcessElement
    public void process(
        @Element Task task, PipelineOptions options, OutputReceiver<KV<Integer, byte[]>> out)
        throws IOException {
      S3Clients.configure(options);
      try (ZstdCompressCtx compressor = Block.compressor()) {
        BucketWriter writer =
            new BucketWriter(
                count, (bucket, block) -> out.output(KV.of(bucket, ship(block, compressor))));
        task.fill(writer);
        writer.flush();
      }
    }

    private byte[] ship(Block block, ZstdCompressCtx compressor) {
      try {
        return shelf == null
            ? block.takeCompressed(compressor)
            : Shelf.named(shelf).put(block.drain());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private static final class DrainFn extends DoFn<KV<Integer, Iterable<byte[]>>, String> {
    private static final long serialVersionUID = 1;

    private final Job job;
    private final @Nullable String shelf;

    DrainFn(Job job, @Nullable String shelf) {
      this.job = job;
      this.shelf = shelf;
    }

    @ProcessElement
    public void process(
        @Element KV<Integer, Iterable<byte[]>> bucket,
        PipelineOptions options,
        OutputReceiver<String> out)
        throws IOException {
      S3Clients.configure(options);
      try (ExternalSorter sorter = new ExternalSorter(ExternalSorter.budgetPerCore())) {
        for (byte[] shipped : bucket.getValue()) {
          sorter.addBlock(
              shelf == null ? Block.decompress(shipped) : Shelf.named(shelf).get(shipped));
        }
        out.output(job.drain(bucket.getKey(), sorter.sorted()));
      }
      Progress.BUCKETS_DONE.increment();
    }
  }
}
