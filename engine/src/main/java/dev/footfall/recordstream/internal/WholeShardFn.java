package dev.footfall.recordstream.internal;

import com.google.common.collect.AbstractIterator;
import dev.footfall.folder.internal.Json;
import dev.footfall.storage.internal.S3Clients;
import java.io.IOException;
import java.util.Iterator;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.values.KV;
import org.jspecify.annotations.Nullable;

/** Has a bounded input's shard staged in one flush, as it streams out of the shuffle. */
final class WholeShardFn
    extends DoFn<KV<Integer, Iterable<KV<String, byte[]>>>, KV<Integer, String>> {
  private static final long serialVersionUID = 1;

  private final RecordJob job;
  private final RecordProcessor.Stager stager;

  WholeShardFn(RecordJob job, RecordProcessor.Stager stager) {
    this.job = job;
    this.stager = stager;
  }

  @ProcessElement
  public void process(
      @Element KV<Integer, Iterable<KV<String, byte[]>>> dealt,
      PipelineOptions options,
      OutputReceiver<KV<Integer, String>> out)
      throws IOException {
    S3Clients.configure(options);
    Shard shard = new Shard();
    Iterator<KV<String, byte[]>> values = dealt.getValue().iterator();
    Iterator<byte[]> blocks =
        new AbstractIterator<>() {
          @Override
          protected byte @Nullable [] computeNext() {
            while (values.hasNext()) {
              KV<String, byte[]> value = values.next();
              if (value.getValue().length > 0) {
                return value.getValue();
              }
              shard.take(value.getKey());
            }
            return endOfData();
          }
        };
    ShardFlush stage =
        new ShardFlush(job.staging(dealt.getKey(), 1), dealt.getKey(), /* last= */ true, null);
    ShardReport report = shard.flush(stager, () -> blocks, stage);
    out.output(KV.of(0, Json.write(report)));
  }
}
