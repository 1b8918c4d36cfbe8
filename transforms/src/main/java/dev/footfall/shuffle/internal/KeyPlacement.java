package dev.footfall.shuffle.internal;

import org.apache.beam.sdk.options.PipelineOptions;

/**
 * A service of a runner that gives each key to a worker by its hash. A job has few buckets, and by
 * chance one worker would often get twice as many as another.
 */
public interface KeyPlacement {
  /** How many workers share a shuffle's keys; under 2 if that is not known. */
  int workers(PipelineOptions options);

  /** The one that gets a key. A wrong answer costs only time. */
  int workerOf(int key, int workers);
}
