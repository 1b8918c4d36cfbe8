package dev.footfall.stream.internal;

import dev.footfall.fold.internal.BeamTimes;
import dev.footfall.folder.internal.Json;
import dev.footfall.storage.internal.S3Clients;
import java.util.List;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.DoFn;

/**
 * Publishes commits once a checkpoint holds them, so that no restore can write their rows again. A
 * call that is lost does no harm: the next element repeats every commit that still waits.
 *
 * <p>{@code RequiresStableInput} would not do. After a restore, Flink's runner reuses a buffer that
 * it has yet to release, and so releases elements that no checkpoint holds.
 */
final class PublishFn extends DoFn<String, Void> {
  private static final long serialVersionUID = 1;

  private final StreamJob job;

  PublishFn(StreamJob job) {
    this.job = job;
  }

  @ProcessElement
  public void process(@Element String pending, PipelineOptions options, BundleFinalizer finalizer) {
    S3Clients.configure(options);
    finalizer.afterBundleCommit(
        BeamTimes.END,
        () -> job.publisher().publish(List.of(Json.read(pending, StreamCommit[].class))));
  }
}
