package dev.footfall.fold;

import com.google.common.collect.ImmutableList;
import com.google.common.math.LongMath;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.Event;
import dev.footfall.event.EventCodec;
import dev.footfall.event.Visitor;
import dev.footfall.fold.internal.BeamTimes;
import dev.footfall.fold.internal.KeyedEvents;
import dev.footfall.fold.internal.RuleChain;
import dev.footfall.fold.internal.StreamedVisitor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.beam.sdk.coders.ByteArrayCoder;
import org.apache.beam.sdk.metrics.Counter;
import org.apache.beam.sdk.metrics.Metrics;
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
import org.joda.time.Duration;
import org.joda.time.Instant;

/**
 * The unbounded driver. A key's events wait in a bag until the watermark passes them, and are then
 * sorted and folded. The state goes once no event waits and the rules hold nothing.
 */
final class StreamFoldFn extends DoFn<KV<Visitor, Event>, Event> {
  private static final long serialVersionUID = 1;

  private final FoldKey stage;
  private final ImmutableList<Rule> rules;

  /** How far the fold stays behind the watermark: whole milliseconds, in microseconds. */
  private final long lag;

  private final Counter lateEvents = Metrics.counter("footfall", "lateEvents");

  // Not OrderedListState: Flink's keeps only one element for each timestamp.
  @StateId("waiting")
  @SuppressWarnings("unused") // Beam reads the three specifications.
  private final StateSpec<BagState<Event>> waitingSpec = StateSpecs.bag(EventCodec.coder());

  @StateId("visitor")
  @SuppressWarnings("unused")
  private final StateSpec<ValueState<byte[]>> visitorSpec = StateSpecs.value(ByteArrayCoder.of());

  @TimerId("due")
  @SuppressWarnings("unused")
  private final TimerSpec dueSpec = TimerSpecs.timer(TimeDomain.EVENT_TIME);

  StreamFoldFn(FoldKey stage, ImmutableList<Rule> rules, long delay) {
    this.stage = stage;
    this.rules = rules;
    // The stage before may still have a timer to fire in the watermark's own millisecond.
    this.lag = delay == 0 ? 0 : (delay / BeamTimes.MILLI + 2) * BeamTimes.MILLI;
  }

  @ProcessElement
  public void process(
      @Element KV<Visitor, Event> keyed,
      @StateId("waiting") BagState<Event> waiting,
      @StateId("visitor") ValueState<byte[]> stored,
      @TimerId("due") Timer timer,
      MultiOutputReceiver out) {
    Event event = keyed.getValue();
    StreamedVisitor visitor = StreamedVisitor.decode(stored.read());
    // Just after a restore the watermark is unknown, and only the state can tell.
    if (event.timeMicros() < Math.max(visitor.foldedTo(), completeUntil(timer))) {
      lateEvents.inc();
      out.get(Folded.LATE).output(event);
      return;
    }
    waiting.add(event);
    if (event.timeMicros() < visitor.due()) {
      stored.write(
          new StreamedVisitor(visitor.foldedTo(), event.timeMicros(), visitor.rules()).encode());
      wake(timer, event.timeMicros());
    }
  }

  @OnTimer("due")
  public void onDue(
      @Key Visitor key,
      @StateId("waiting") BagState<Event> waiting,
      @StateId("visitor") ValueState<byte[]> stored,
      @TimerId("due") Timer timer,
      MultiOutputReceiver out) {
    StreamedVisitor visitor = StreamedVisitor.decode(stored.read());
    long until =
        Math.max(
            completeUntil(timer),
            (Math.floorDiv(visitor.due(), BeamTimes.MILLI) + 1) * BeamTimes.MILLI);
    Pass pass = new Pass(key, visitor, out);

    List<byte[]> ready = new ArrayList<>();
    List<Event> later = new ArrayList<>();
    Encoder bytes = new Encoder();
    for (Event event : waiting.read()) {
      if (event.timeMicros() < until) {
        bytes.clear();
        KeyedEvents.writeEvent(stage, event, bytes);
        ready.add(bytes.toByteArray());
      } else {
        later.add(event);
      }
    }
    ready.sort(Arrays::compareUnsigned);
    ready.forEach(body -> pass.add(KeyedEvents.readEvent(stage, key, new Decoder(body))));
    pass.advanceTo(until);

    waiting.clear();
    later.forEach(waiting::add);
    long due = later.stream().mapToLong(Event::timeMicros).reduce(pass.chain.deadline(), Math::min);
    if (due == Fold.END) {
      stored.clear();
      return;
    }
    bytes.clear();
    pass.chain.save(bytes);
    due = Math.max(due, until);
    stored.write(new StreamedVisitor(until, due, bytes.toByteArray()).encode());
    wake(timer, due);
  }

  /** Events go by their own times, which may be before their elements' timestamps. */
  @Override
  @SuppressWarnings("deprecation") // Beam has no other way to say so.
  public Duration getAllowedTimestampSkew() {
    return Duration.millis(Long.MAX_VALUE);
  }

  /** The time before which every event has come. */
  private long completeUntil(Timer timer) {
    long watermark = BeamTimes.watermark(timer);
    return watermark == Fold.END ? Fold.END : watermark - lag;
  }

  /** The timestamp at which the fold reaches an event time. */
  private Instant whenReached(long time) {
    return BeamTimes.toInstant(LongMath.saturatedAdd(time, lag));
  }

  /** The timer also holds the output watermark, so that the next step gets no late event. */
  private void wake(Timer timer, long time) {
    timer.withOutputTimestamp(whenReached(time)).set(whenReached(time));
  }

  /** One firing's fold. It stamps each result with the event time at which it became final. */
  private final class Pass implements Emitter {
    final RuleChain chain;
    private final MultiOutputReceiver out;
    private long now;

    Pass(Visitor key, StreamedVisitor visitor, MultiOutputReceiver out) {
      this.out = out;
      this.now = visitor.due();
      this.chain = new RuleChain(rules, key, this);
      if (visitor.rules().length > 0) {
        chain.restore(new Decoder(visitor.rules()));
      }
    }

    void add(Event event) {
      advanceTo(event.timeMicros());
      now = event.timeMicros();
      chain.add(event);
    }

    void advanceTo(long time) {
      long reached = Long.MIN_VALUE;
      for (long next = chain.deadline(); next < time && next > reached; next = chain.deadline()) {
        reached = next;
        now = Math.max(now, next);
        chain.advanceTo(next);
      }
      if (chain.deadline() <= time && chain.deadline() != Fold.END) {
        now = Math.max(now, time);
        chain.advanceTo(time);
      }
    }

    @Override
    public void pass(Event event) {
      out.get(Folded.EVENTS).outputWithTimestamp(event, whenReached(event.timeMicros()));
    }

    @Override
    public <T> void emit(Outlet<T> outlet, T value) {
      out.get(Folded.tag(outlet)).outputWithTimestamp(value, whenReached(now));
    }
  }
}
