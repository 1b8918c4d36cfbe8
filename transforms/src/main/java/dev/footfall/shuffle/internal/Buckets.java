package dev.footfall.shuffle.internal;

import com.github.luben.zstd.ZstdCompressCtx;
import dev.footfall.sort.internal.Block;
import dev.footfall.sort.internal.ExternalSorter;
import dev.footfall.sort.internal.RecordCursor;
import dev.footfall.storage.internal.MemoryUse;
import dev.footfall.storage.internal.S3Clients;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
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
  private static final int CLUSTER_BUCKETS = 1024;
  private static final int CLUSTER_WORKERS = 32;

  private final int count;
  private final BucketKeys keys;
  private final @Nullable ScratchBlocks scratch;

  /** Sends records. A runner may run it more than once, and keeps one attempt's records. */
  public interface Task extends Serializable {
    void fill(BucketWriter out) throws IOException;
  }

  /** Works through one bucket. It may be retried, so whatever it writes needs a unique name. */
  public interface Job extends Serializable {
    /** Gives a short report of what it did. */
    String drain(int bucket, RecordCursor sorted) throws IOException;
  }

  /** Turns one bucket's sorted records into those of a further shuffle. */
  public interface Relay extends Serializable {
    void refill(RecordCursor sorted, BucketWriter out) throws IOException;
  }

  /** Keep it open until the pipeline has finished. */
  public Buckets(int count, PipelineOptions options) throws IOException {
    this.count = count;
    this.keys = BucketKeys.of(count, options);
    this.scratch = isDirect(options) ? ScratchBlocks.create() : null;
  }

  /** Whether a pipeline runs in this one process, on the direct runner. */
  public static boolean isDirect(PipelineOptions options) {
    return options.getRunner().getSimpleName().equals("DirectRunner");
  }

  /**
   * For input of unknown size: enough for a cluster. On the direct runner each bucket becomes a
   * bundle, which would send a tiny block to every bucket of the next shuffle, so it gets few.
   */
  public static int countForAnySize(PipelineOptions options) {
    return isDirect(options) ? Runtime.getRuntime().availableProcessors() : CLUSTER_BUCKETS;
  }

  /** How many tasks can run at once. A cluster's size is not known, so this is a generous guess. */
  public static int workers(PipelineOptions options) {
    return isDirect(options) ? Runtime.getRuntime().availableProcessors() : CLUSTER_WORKERS;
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

  /** For steps other than those here. */
  public BlockCarrier carrier() {
    return new BlockCarrier(scratch == null ? null : scratch.name(), keys);
  }

  /** The step that runs the tasks. */
  public ParDo.SingleOutput<Task, KV<Integer, byte[]>> fill() {
    return ParDo.of(new FillFn(count, carrier()));
  }

  /** The step between two shuffles. */
  public ParDo.SingleOutput<KV<Integer, Iterable<byte[]>>, KV<Integer, byte[]>> relay(Relay relay) {
    return ParDo.of(new RelayFn(relay, new FillFn(count, carrier())));
  }

  /** The step that runs a job on each bucket that was sent anything. */
  public ParDo.SingleOutput<KV<Integer, Iterable<byte[]>>, String> drain(Job job) {
    return ParDo.of(new DrainFn(job, carrier()));
  }

  @Override
  public void close() throws IOException {
    if (scratch != null) {
      scratch.close();
    }
  }

  private static final class FillFn extends DoFn<Task, KV<Integer, byte[]>> {
    private static final long serialVersionUID = 1;

    private final int count;
    private final BlockCarrier carrier;

    FillFn(int count, BlockCarrier carrier) {
      this.count = count;
      this.carrier = carrier;
    }

    @ProcessElement
    public void process(
        @Element Task task, PipelineOptions options, OutputReceiver<KV<Integer, byte[]>> out)
        throws IOException {
      S3Clients.configure(options);
      try (ZstdCompressCtx compressor = Block.compressor()) {
        BucketWriter writer =
            new BucketWriter(
                count, (bucket, block) -> out.output(carrier.pack(bucket, block, compressor)));
        task.fill(writer);
        writer.flush();
      }
    }
  }

  private static final class RelayFn
      extends DoFn<KV<Integer, Iterable<byte[]>>, KV<Integer, byte[]>> {
    private static final long serialVersionUID = 1;

    private final Relay relay;
    private final FillFn fill;

    RelayFn(Relay relay, FillFn fill) {
      this.relay = relay;
      this.fill = fill;
    }

    @ProcessElement
    public void process(
        @Element KV<Integer, Iterable<byte[]>> bucket,
        PipelineOptions options,
        OutputReceiver<KV<Integer, byte[]>> out)
        throws IOException {
      try (ExternalSorter sorter = fill.carrier.newSorter()) {
        fill.process(
            writer -> relay.refill(fill.carrier.sort(bucket.getValue(), sorter), writer),
            options,
            out);
      }
    }
  }

  private static final class DrainFn extends DoFn<KV<Integer, Iterable<byte[]>>, String> {
    private static final long serialVersionUID = 1;

    private final Job job;
    private final BlockCarrier carrier;

    DrainFn(Job job, BlockCarrier carrier) {
      this.job = job;
      this.carrier = carrier;
    }

    @ProcessElement
    public void process(
        @Element KV<Integer, Iterable<byte[]>> bucket,
        PipelineOptions options,
        OutputReceiver<String> out)
        throws IOException {
      S3Clients.configure(options);
      try (ExternalSorter sorter = carrier.newSorter()) {
        out.output(
            MemoryUse.get(
                "working through the step " + job.getClass().getSimpleName(),
                () ->
                    job.drain(
                        carrier.keys().bucketOf(bucket.getKey()),
                        carrier.sort(bucket.getValue(), sorter))));
      }
      Progress.BUCKETS_DONE.increment();
    }
  }
}
