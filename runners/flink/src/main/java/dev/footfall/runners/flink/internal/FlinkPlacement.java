package dev.footfall.runners.flink.internal;

import dev.footfall.shuffle.internal.KeyPlacement;
import java.util.Arrays;
import org.apache.beam.runners.flink.FlinkPipelineOptions;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.util.CoderUtils;
import org.apache.commons.io.function.Uncheck;
import org.apache.flink.util.MathUtils;

/** Where Flink's batches send a key: by a hash of the hash of its encoded bytes. */
public final class FlinkPlacement implements KeyPlacement {
  @Override
  public int workers(PipelineOptions options) {
    return options.as(FlinkPipelineOptions.class).getParallelism();
  }

  @Override
  public int workerOf(int key, int workers) {
    byte[] encoded = Uncheck.get(() -> CoderUtils.encodeToByteArray(VarIntCoder.of(), key));
    return MathUtils.murmurHash(Arrays.hashCode(encoded)) % workers;
  }
}
