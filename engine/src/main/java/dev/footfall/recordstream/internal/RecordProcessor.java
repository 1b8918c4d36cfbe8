package dev.footfall.recordstream.internal;

import dev.footfall.kafka.internal.RecordBatch;
import dev.footfall.kafka.internal.RecordProbe;
import dev.footfall.stream.internal.StreamFolder;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.options.PipelineOptions;
import org.jspecify.annotations.Nullable;

/**
 * A command that turns a topic's records into files, exactly once, and needs no event time. Its
 * splitter deals blocks of bytes to shards, and at each flush its stager makes files of a shard's.
 *
 * @param command its name, for the manifest
 * @param flags for the manifest; no secrets
 * @param shards how many a new run has; null for as many as before, or 8
 * @param rebuild whether to do an unfinished run again, and not resume it
 */
public record RecordProcessor(
    String command,
    Map<String, String> flags,
    @Nullable Integer shards,
    boolean rebuild,
    Splitter splitter,
    Stager stager,
    Delivery delivery) {
  /** Works on one thread. A checkpoint may hold its blocks, so they need a version. */
  public interface Splitter extends Serializable {
    /** Called on the worker, before the first batch. */
    default void open(RecordJob job, PipelineOptions options) throws IOException {}

    /** What tells a topic that is not this command's input; null to read any. */
    default @Nullable RecordProbe probe() throws IOException {
      return null;
    }

    /** Deals out a batch that has records. */
    void split(RecordBatch batch, Shards out) throws IOException;

    /** Frees what {@link #open} took. */
    default void close() throws IOException {}
  }

  /** Where a splitter puts what it makes of a batch. */
  public interface Shards {
    /** How many there are. */
    int count();

    /** Sends a block, which must not be empty, or changed afterwards. */
    void send(int shard, byte[] block);

    /** For what the splitter counts. */
    RecordTally tally();
  }

  /** It may be called again for the same blocks, and only one call's files are published. */
  public interface Stager extends Serializable {
    /** The blocks can be gone through once, and may be more than memory holds. */
    void stage(Iterable<byte[]> blocks, ShardFlush out) throws IOException;
  }

  /** For a command whose published files go on to somewhere else. */
  public interface Delivery extends Serializable {
    /** The files stay in the folder. */
    Delivery NONE =
        new Delivery() {
          private static final long serialVersionUID = 1;
        };

    /** Called, on a worker or by the command, after each commit. It holds up the stream. */
    default void published(StreamFolder folder) throws IOException {}

    /**
     * Called before some of an unfinished run's files are deleted, whether or not they are there.
     */
    default void withdraw(StreamFolder folder, List<String> files) throws IOException {}

    /** What the status line should warn of. */
    default List<String> troubles(StreamFolder folder) throws IOException {
      return List.of();
    }
  }
}
