package dev.footfall.stream.internal;

import dev.footfall.engine.internal.Driver;
import dev.footfall.fold.Fold;
import dev.footfall.fold.FoldKey;
import dev.footfall.fold.internal.BeamTimes;
import dev.footfall.folder.internal.Json;
import dev.footfall.stage.internal.Stage;
import dev.footfall.storage.internal.S3Clients;
import java.io.IOException;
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
import org.joda.time.Duration;

/**
 * Keeps the state of a stage's buckets, and flushes each: on the clock, sooner when much is
 * waiting, and at the end of the input. Checkpoints hold the names of the states and timers.
 */
final class StageFn extends DoFn<KV<Integer, byte[]>, String> {
  private static final long serialVersionUID = 1;

  /** Makes files of a good size while catching up. */
  private static final long FLUSH_BYTES = 16 << 20;

  /** The stage by order writes no table of ours, and every visitor waits for it. */
  private static final long ORDER_TICK_MILLIS = 1_000;

  /** One bucket reports even when idle, so that a job that has been replaced finds out. */
  private static final long HEARTBEAT_MILLIS = 3_000;

  private final StreamJob job;
  private final Stage stage;

  @StateId("head")
  @SuppressWarnings("unused") // Beam reads the specifications.
  private final StateSpec<ValueState<byte[]>> headSpec = StateSpecs.value(ByteArrayCoder.of());

  @StateId("waiting")
  @SuppressWarnings("unused")
  private final StateSpec<BagState<byte[]>> waitingSpec = StateSpecs.bag(ByteArrayCoder.of());

  @StateId("spills")
  @SuppressWarnings("unused")
  private final StateSpec<BagState<String>> spillsSpec = StateSpecs.bag(StringUtf8Coder.of());

  @StateId("keys")
  @SuppressWarnings("unused")
  private final StateSpec<MapState<String, byte[]>> keysSpec =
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

  StageFn(StreamJob job, Stage stage) {
    this.job = job;
    this.stage = stage;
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
      @StateId("spills") BagState<String> spills,
      @StateId("keys") MapState<String, byte[]> keys,
      @StateId("agenda") MapState<Long, byte[]> agenda,
      @TimerId("tick") Timer tick,
      @TimerId("end") Timer end,
      MultiOutputReceiver out)
      throws IOException {
    byte[] stored = head.read();
    BucketHead known = stored == null ? new BucketHead() : BucketHead.decode(stored);
    Bucket bucket = open(block.getKey(), known, waiting, spills, keys, agenda);
    if (stored == null) {
      end.set(BeamTimes.END);
      restart(tick);
    }
    Handoff handoff = Handoff.decode(block.getValue());
    bucket.waiting.add(handoff.block());
    known.senders.add(handoff);
    // With much held back, flushes are put off so that it is not copied again and again.
    long watermark = BeamTimes.watermark(end);
    if (known.newBytes > Math.max(FLUSH_BYTES, known.heldBytes) && watermark != Fold.END) {
      flush(bucket, watermark, out);
    }
    endOrKeep(bucket, head, out);
  }

  @OnTimer("tick")
  public void onTick(
      @Key Integer number,
      @StateId("head") ValueState<byte[]> head,
      @StateId("waiting") BagState<byte[]> waiting,
      @StateId("spills") BagState<String> spills,
      @StateId("keys") MapState<String, byte[]> keys,
      @StateId("agenda") MapState<Long, byte[]> agenda,
      @TimerId("tick") Timer tick,
      @TimerId("end") Timer end,
      MultiOutputReceiver out)
      throws IOException {
    byte[] stored = head.read();
    long watermark = BeamTimes.watermark(end);
    if (stored != null && watermark != Fold.END) {
      Bucket bucket = open(number, BucketHead.decode(stored), waiting, spills, keys, agenda);
      flush(bucket, watermark, out);
      restart(tick);
      head.write(bucket.head.encode());
    }
  }

  @OnTimer("end")
  public void onEnd(
      @Key Integer number,
      @StateId("head") ValueState<byte[]> head,
      @StateId("waiting") BagState<byte[]> waiting,
      @StateId("spills") BagState<String> spills,
      @StateId("keys") MapState<String, byte[]> keys,
      @StateId("agenda") MapState<Long, byte[]> agenda,
      @TimerId("tick") Timer tick,
      MultiOutputReceiver out)
      throws IOException {
    Bucket bucket = open(number, BucketHead.decode(head.read()), waiting, spills, keys, agenda);
    bucket.head.isAtEnd = true;
    tick.clear();
    endOrKeep(bucket, head, out);
  }

  private Bucket open(
      int number,
      BucketHead head,
      BagState<byte[]> waiting,
      BagState<String> spills,
      MapState<String, byte[]> keys,
      MapState<Long, byte[]> agenda) {
    Backlog backlog =
        new Backlog(
            head, waiting, spills, file -> job.staging(stage.partName(number) + "-spill-" + file));
    return new Bucket(stage, number, head, backlog, new KeyStates(head, keys, agenda));
  }

  /** A bucket ends once the topic has, and every bucket of the stage before. */
  private void endOrKeep(Bucket bucket, ValueState<byte[]> head, MultiOutputReceiver out)
      throws IOException {
    if (!bucket.head.isAtEnd || !bucket.head.senders.haveEnded(senders())) {
      head.write(bucket.head.encode());
      return;
    }
    try (Flush flush = begin(bucket, out)) {
      send(flush.toEnd(job.horizon()), bucket.head, out);
      flush.handOn(Fold.END);
    }
    head.clear();
    bucket.clear();
  }

  private void flush(Bucket bucket, long watermark, MultiOutputReceiver out) throws IOException {
    long time = Math.min(watermark, bucket.head.senders.through(senders()));
    boolean isIdle = bucket.head.newBytes == 0 && stage.behind(time) <= bucket.head.foldedTo;
    long silence = System.currentTimeMillis() - bucket.head.reportedAt;
    boolean beats = stage.key() == FoldKey.VISITOR && bucket.number == 0;
    // The direct runner reads on only when no other work is left, so idle ticks must make none.
    if (isIdle && !(beats && silence >= HEARTBEAT_MILLIS)) {
      return;
    }
    try (Flush flush = begin(bucket, out)) {
      FlushReport report = flush.upTo(time);
      if (!isIdle) {
        flush.handOn(bucket.head.foldedTo);
      }
      if (stage.key() != FoldKey.ORDER
          || report.hasResults()
          || silence >= job.flushInterval().toMillis()) {
        send(report, bucket.head, out);
      }
    }
  }

  private Flush begin(Bucket bucket, MultiOutputReceiver out) {
    return new Flush(
        job,
        bucket,
        (next, number, handoff) ->
            out.get(Driver.tagOf(next))
                .outputWithTimestamp(KV.of(number, handoff.encode()), BeamTimes.END));
  }

  private int senders() {
    FoldKey previous = stage.previous();
    return previous == null ? 0 : job.context().bucketsOf(previous);
  }

  private void restart(Timer tick) {
    long period = job.flushInterval().toMillis();
    tick.withOutputTimestamp(BeamTimes.END)
        .offset(
            Duration.millis(
                stage.key() == FoldKey.ORDER ? Math.min(period, ORDER_TICK_MILLIS) : period))
        .setRelative();
  }

  /**
   * Reports and handoffs say for themselves how far time has come, so their timestamps hold nothing
   * back.
   */
  private static void send(FlushReport report, BucketHead head, MultiOutputReceiver out) {
    head.flushes = report.number();
    head.reportedAt = System.currentTimeMillis();
    out.get(Driver.REPORTS).outputWithTimestamp(Json.write(report), BeamTimes.END);
  }
}
