package dev.footfall.source.internal;

import static java.util.Objects.requireNonNull;

import dev.footfall.codec.CodecCoder;
import dev.footfall.event.Event;
import dev.footfall.event.EventCodec;
import dev.footfall.event.Rejection;
import java.util.HashSet;
import java.util.Set;
import org.apache.beam.sdk.metrics.Metrics;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.WithFailures;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionTuple;
import org.apache.beam.sdk.values.TupleTag;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gives a reader's rows to a step's two outputs, and counts the excluded ones in a metric. */
public final class ParsedOutputs implements RowSink {
  public static final TupleTag<Event> EVENTS = new TupleTag<>("events");
  public static final TupleTag<Rejection> REJECTED = new TupleTag<>("rejected");

  private static final Logger LOG = LoggerFactory.getLogger(ParsedOutputs.class);

  private final Set<String> warned = new HashSet<>();
  private DoFn.@Nullable MultiOutputReceiver out;
  private String source = "";

  /** Sets the coders on a step's outputs. */
  public static WithFailures.Result<PCollection<Event>, Rejection> of(PCollectionTuple outputs) {
    return WithFailures.Result.of(
        outputs.get(EVENTS).setCoder(EventCodec.coder()),
        outputs.get(REJECTED).setCoder(CodecCoder.of(Rejection.CODEC)));
  }

  /** Says where the next rows come from and go. */
  public void direct(String from, DoFn.MultiOutputReceiver to) {
    source = from;
    out = to;
  }

  @Override
  public void event(Event event, RawRow row) {
    requireNonNull(out).get(EVENTS).output(Signs.takenOff(event));
  }

  @Override
  public void exclude(String reason) {
    Metrics.counter("footfall", "excluded").inc();
  }

  @Override
  public void reject(RawRow row, RejectReason reason, String detail) {
    requireNonNull(out)
        .get(REJECTED)
        .output(new Rejection(source, row.line(), reason.label(), detail, row.text()));
  }

  @Override
  public void warn(String message) {
    if (warned.add(message)) {
      LOG.warn("{}", message);
    }
  }
}
