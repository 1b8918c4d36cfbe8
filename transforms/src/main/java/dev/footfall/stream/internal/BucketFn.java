package dev.footfall.stream.internal;

import dev.footfall.fold.Fold;
import dev.footfall.fold.internal.BeamTimes;
import dev.footfall.folder.internal.Json;
import dev.footfall.storage.internal.S3Clients;
import java.io.IOException;
import java.util.Optional;
import org.apache.beam.sdk.coders.ByteArrayCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.coders.VarLongCoder;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.state.BagState;
import org.apache.beam.sdk.state.MapState;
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
 * Keeps each bucket's state, and flushes it: on the clock, sooner when much is waiting, and at the
 * end of the input. Checkpoints hold the names of the states and timers.
 */
final class BucketFn extends DoFn<KV<Integer, byte[]>, KV<Integer, String>> {
  private static final long serialVersionUID = 1;

  /** Bounds memory while catching up, and still makes files of a good size. */
  private static final long FLUSH_BYTES = 16 << 20;

  private final StreamJob job;

  @StateId("head")
  @SuppressWarnings("unused") // Beam reads the specifications.
  private final StateSpec<ValueState<byte[]>> headSpec = StateSpecs.value(ByteArrayCoder.of());

  @StateId("waiting")
  @SuppressWarnings("unused")
  private final StateSpec<BagState<byte[]>> waitingSpec = StateSpecs.bag(ByteArrayCoder.of());

  @StateId("visitors")
  @SuppressWarnings("unused")
  private final StateSpec<MapState<String, byte[]>> visitorsSpec =
      StateSpecs.map(StringUtf8Coder.of(), ByteArrayCoder.of());

  @StateId("agenda")
  @SuppressWarnings("unused")
  private final StateSpec<MapState<Long, byte[]>> agendaSpec =
      StateSpecs.map(VarLongCoder.of(), ByteArrayCoder.of());

  @TimerId("tick")
  @SuppressWarnings("unused")
  private final TimerSpec tickSpec = TimerSpecs.timer(TimeDomain.PROCESSING_TIME);

  @TimerId("end")
  @SuppressWarnings("unused")
  private final TimerSpec endSpec = TimerSpecs.timer(TimeDomain.EVENT_TIME);

  BucketFn(StreamJob job) {
    this.job = job;
  }

  @Setup
  public void setUp(PipelineOptions options) {
    S3Clients.configure(options);
  }

  @ProcessElement
  public void process(
      @Element KV<Integer, byte[]> block,
      @StateId("head") ValueState<byte[]> head,
      @StateId("waiting") BagState<byte[]> waiting,
      @StateId("visitors") MapState<String, byte[]> visitors,
      @StateId("agenda") MapState<Long, byte[]> agenda,
      @TimerId("tick") Timer tick,
      @TimerId("end") Timer end,
      OutputReceiver<KV<Integer, String>> out)
      throws IOException {
    byte[] stored = head.read();
    Bucket bucket =
        new Bucket(
            block.getKey(),
            stored == null ? new BucketHead() : BucketHead.decode(stored),
            waiting,
            visitors,
            agenda);
    if (stored == null) {
      Optional<String> earlier = job.handedOver(bucket.name());
      if (earlier.isPresent()) {
        bucket.readFrom(earlier.get());
      }
      end.set(BeamTimes.END);
      restart(tick);
    }
    bucket.add(block.getValue());
    // With much held back, flushes are put off so that it is not copied again and again.
    if (bucket.head.newBytes > Math.max(FLUSH_BYTES, bucket.head.heldBytes)) {
      flush(bucket, BeamTimes.watermark(end), out);
    }
    head.write(bucket.head.encode());
  }

  @OnTimer("tick")
  public void onTick(
      @Key Integer number,
      @StateId("head") ValueState<byte[]> head,
      @StateId("waiting") BagState<byte[]> waiting,
      @StateId("visitors") MapState<String, byte[]> visitors,
      @StateId("agenda") MapState<Long, byte[]> agenda,
      @TimerId("tick") Timer tick,
      @TimerId("end") Timer end,
      OutputReceiver<KV<Integer, String>> out)
      throws IOException {
    byte[] stored = head.read();
    long watermark = BeamTimes.watermark(end);
    if (stored != null && watermark != Fold.END) {
      Bucket bucket = new Bucket(number, BucketHead.decode(stored), waiting, visitors, agenda);
      restart(tick);
      flush(bucket, watermark, out);
      head.write(bucket.head.encode());
    }
  }

  @OnTimer("end")
  public void onEnd(
      @Key Integer number,
      @StateId("head") ValueState<byte[]> head,
      @StateId("waiting") BagState<byte[]> waiting,
      @StateId("visitors") MapState<String, byte[]> visitors,
      @StateId("agenda") MapState<Long, byte[]> agenda,
      @TimerId("tick") Timer tick,
      OutputReceiver<KV<Integer, String>> out)
      throws IOException {
    try (Flush flush =
        new Flush(
            job, new Bucket(number, BucketHead.decode(head.read()), waiting, visitors, agenda))) {
      send(flush.toEnd(), out);
    }
    tick.clear();
    head.clear();
    visitors.clear();
    agenda.clear();
  }

  private void flush(Bucket bucket, long watermark, OutputReceiver<KV<Integer, String>> out)
      throws IOException {
    if (watermark != Fold.END) {
      try (Flush flush = new Flush(job, bucket)) {
        send(flush.upTo(watermark), out);
      }
    }
  }

  private void restart(Timer tick) {
    tick.withOutputTimestamp(BeamTimes.END)
        .offset(org.joda.time.Duration.millis(job.flushInterval().toMillis()))
        .setRelative();
  }

  /** Reports say for themselves how far time has come, so their timestamps hold nothing back. */
  private static void send(FlushReport report, OutputReceiver<KV<Integer, String>> out) {
    out.outputWithTimestamp(KV.of(0, Json.write(report)), BeamTimes.END);
  }
}
