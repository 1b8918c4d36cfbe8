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
public final class PublishFn extends DoFn<String, Void> {
  private static final long serialVersionUID = 1;

  private final Publisher publisher;

  public PublishFn(Publisher publisher) {
    this.publisher = publisher;
  }

  @ProcessElement
  public void process(@Element String pending, PipelineOptions options, BundleFinalizer finalizer) {
    S3Clients.configure(options);
    finalizer.afterBundleCommit(
        BeamTimes.END, () -> publisher.publish(List.of(Json.read(pending, StreamCommit[].class))));
  }
}
