package dev.footfall.shuffle.internal;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import java.util.SplittableRandom;
import org.apache.beam.sdk.options.PipelineOptions;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BucketKeysTest {
  private static final KeyPlacement BY_CHANCE =
      new KeyPlacement() {
        @Override
        public int workers(PipelineOptions options) {
          return 0;
        }

        @Override
        public int workerOf(int key, int workers) {
          return new SplittableRandom(key).nextInt(workers);
        }
      };

  @ParameterizedTest
  @CsvSource({"1, 2", "12, 2", "24, 24", "5, 200", "65536, 7"})
  void workersTakeBucketsInTurnAndEachKeyNamesItsBucket(int buckets, int workers) {
    BucketKeys keys = BucketKeys.of(buckets, workers, BY_CHANCE);
    for (int bucket = 0; bucket < buckets; bucket++) {
      assertThat(BY_CHANCE.workerOf(keys.keyOf(bucket), workers), is(bucket % workers));
      assertThat(keys.bucketOf(keys.keyOf(bucket)), is(bucket));
    }
  }
}
