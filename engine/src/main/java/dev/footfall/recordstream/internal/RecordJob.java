package dev.footfall.recordstream.internal;

import dev.footfall.stream.internal.Publisher;
import dev.footfall.stream.internal.StreamFolder;
import dev.footfall.stream.internal.StreamPlan;
import dev.footfall.stream.internal.StreamRequest;
import dev.footfall.table.internal.Staging;
import java.io.Serializable;
import java.time.Duration;
import java.util.Locale;

/**
 * What every worker knows of a processor's launch.
 *
 * @param flushInterval how often each shard stages files
 */
public record RecordJob(Publisher publisher, int shards, Duration flushInterval)
    implements Serializable {
  public static RecordJob of(StreamFolder folder, StreamPlan plan, StreamRequest request) {
    return new RecordJob(
        new Publisher(folder, plan.run(), plan.launch(), request.output()),
        plan.buckets(),
        request.flushInterval());
  }

  public StreamFolder folder() {
    return publisher.folder();
  }

  public int run() {
    return publisher.run();
  }

  /** Attempts at the same flush share a folder, so publishing one clears away the others. */
  Staging staging(int shard, long flush) {
    return new Staging(
        folder().root(), run(), String.format(Locale.ROOT, "%03d-%06d", shard, flush));
  }
}
