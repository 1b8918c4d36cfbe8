package dev.footfall.recordstream.internal;

import dev.footfall.fold.Fold;
import dev.footfall.fold.internal.BeamTimes;
import dev.footfall.folder.internal.Json;
import dev.footfall.storage.internal.S3Clients;
import java.io.IOException;
import java.util.Optional;
import org.apache.beam.sdk.coders.ByteArrayCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.state.BagState;
import org.apache.beam.sdk.state.StateSpec;
import org.apache.beam.sdk.state.StateSpecs;
import org.apache.beam.sdk.state.TimeDomain;
import org.apache.beam.sdk.state.Timer;
import org.apache.beam.sdk.state.TimerSpec;
import org.apache.beam.sdk.state.TimerSpecs;
import org.apache.beam.sdk.state.ValueState;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.values.KV;

/**
 * Keeps each shard's blocks, and has them staged on the clock and at the end of the input.
 * Checkpoints hold the names of the states and timers.
 */
final class ShardFn extends DoFn<KV<Integer, KV<String, byte[]>>, KV<Integer, String>> {
  private static final long serialVersionUID = 1;

  /**
   * More than this goes to a file, so that neither the heap nor a checkpoint holds a whole flush.
   */
  private static final long SPILL_BYTES = 4 << 20;

  private final RecordJob job;
  private final RecordProcessor.Stager stager;

  @StateId("shard")
  @SuppressWarnings("unused") // Beam reads the specifications.
  private final StateSpec<ValueState<String>> shardSpec = StateSpecs.value(StringUtf8Coder.of());

  @StateId("blocks")
  @SuppressWarnings("unused")
  private final StateSpec<BagState<byte[]>> blocksSpec = StateSpecs.bag(ByteArrayCoder.of());

  @StateId("memory")
  @SuppressWarnings("unused")
  private final StateSpec<ValueState<byte[]>> memorySpec = StateSpecs.value(ByteArrayCoder.of());

  @TimerId("flush")
  @SuppressWarnings("unused")
  private final TimerSpec flushSpec = TimerSpecs.timer(TimeDomain.PROCESSING_TIME);

  @TimerId("end")
  @SuppressWarnings("unused")
  private final TimerSpec endSpec = TimerSpecs.timer(TimeDomain.EVENT_TIME);

  ShardFn(RecordJob job, RecordProcessor.Stager stager) {
    this.job = job;
    this.stager = stager;
  }

  @Setup
  public void setUp(PipelineOptions options) {
    S3Clients.configure(options);
  }

  @ProcessElement
  public void process(
      @Element KV<Integer, KV<String, byte[]>> dealt,
      @StateId("shard") ValueState<String> stored,
      @StateId("blocks") BagState<byte[]> blocks,
      @TimerId("flush") Timer flush,
      @TimerId("end") Timer end)
      throws IOException {
    String before = stored.read();
    if (before == null) {
      end.set(BeamTimes.END);
      restart(flush);
    }
    Shard shard = Shard.decode(before);
    byte[] block = dealt.getValue().getValue();
    if (block.length == 0) {
      shard.take(dealt.getValue().getKey());
    } else {
      blocks.add(block);
      shard.waitingBytes += block.length;
      if (shard.waitingBytes > SPILL_BYTES) {
        shard.spill(job, dealt.getKey(), blocks.read());
        blocks.clear();
      }
    }
    stored.write(Json.write(shard));
  }

  @OnTimer("flush")
  public void onFlush(
      @Key Integer number,
      @StateId("shard") ValueState<String> stored,
      @StateId("blocks") BagState<byte[]> blocks,
      @StateId("memory") ValueState<byte[]> memory,
      @TimerId("flush") Timer flush,
      @TimerId("end") Timer end,
      OutputReceiver<KV<Integer, String>> out)
      throws IOException {
    if (stored.read() != null && BeamTimes.watermark(end) != Fold.END) {
      Shard shard = Shard.decode(stored.read());
      ShardFlush stage =
          new ShardFlush(
              job.staging(number, shard.flushes + 1), number, /* last= */ false, memory.read());
      send(shard.flush(stager, blocks.read(), stage), out);
      blocks.clear();
      Optional.ofNullable(stage.memory()).ifPresent(memory::write);
      stored.write(Json.write(shard));
      restart(flush);
    }
  }

  @OnTimer("end")
  public void onEnd(
      @Key Integer number,
      @StateId("shard") ValueState<String> stored,
      @StateId("blocks") BagState<byte[]> blocks,
      @StateId("memory") ValueState<byte[]> memory,
      @TimerId("flush") Timer flush,
      OutputReceiver<KV<Integer, String>> out)
      throws IOException {
    Shard shard = Shard.decode(stored.read());
    ShardFlush stage =
        new ShardFlush(
            job.staging(number, shard.flushes + 1), number, /* last= */ true, memory.read());
    send(shard.flush(stager, blocks.read(), stage), out);
    flush.clear();
    stored.clear();
    blocks.clear();
    memory.clear();
  }

  private void restart(Timer flush) {
    flush
        .withOutputTimestamp(BeamTimes.END)
        .offset(org.joda.time.Duration.millis(job.flushInterval().toMillis()))
        .setRelative();
  }

  private static void send(ShardReport report, OutputReceiver<KV<Integer, String>> out) {
    out.outputWithTimestamp(KV.of(0, Json.write(report)), BeamTimes.END);
  }
}
