package dev.footfall.shuffle.internal;

import com.google.common.primitives.ImmutableIntArray;
import java.io.Serializable;
import java.util.ServiceLoader;
import java.util.stream.IntStream;
import org.apache.beam.sdk.options.PipelineOptions;

/**
 * The keys under which buckets cross a shuffle, chosen so that the workers take the buckets in
 * turn.
 *
 * @param keys each leaves its bucket when divided by their number; none if buckets are their own
 *     keys
 */
public record BucketKeys(ImmutableIntArray keys) implements Serializable {
  public static final BucketKeys PLAIN = new BucketKeys(ImmutableIntArray.of());

  /** A key suits about once in as many tries as there are workers. */
  private static final int MOST_TRIES = 10_000;

  static BucketKeys of(int buckets, PipelineOptions options) {
    return ServiceLoader.load(KeyPlacement.class)
        .findFirst()
        .map(placement -> of(buckets, placement.workers(options), placement))
        .orElse(PLAIN);
  }

  static BucketKeys of(int buckets, int workers, KeyPlacement placement) {
    if (workers < 2) {
      return PLAIN;
    }
    ImmutableIntArray.Builder keys = ImmutableIntArray.builder(buckets);
    for (int bucket = 0; bucket < buckets; bucket++) {
      int turn = bucket % workers;
      keys.add(
          IntStream.iterate(bucket, key -> key + buckets)
              .limit(MOST_TRIES)
              .filter(key -> placement.workerOf(key, workers) == turn)
              .findFirst()
              .orElse(bucket));
    }
    return new BucketKeys(keys.build());
  }

  public int keyOf(int bucket) {
    return keys.isEmpty() ? bucket : keys.get(bucket);
  }

  public int bucketOf(int key) {
    return keys.isEmpty() ? key : key % keys.length();
  }
}
