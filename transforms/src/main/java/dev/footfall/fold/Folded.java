package dev.footfall.fold;

import static com.google.common.base.Preconditions.checkArgument;

import dev.footfall.event.Event;
import java.util.Map;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionTuple;
import org.apache.beam.sdk.values.PInput;
import org.apache.beam.sdk.values.POutput;
import org.apache.beam.sdk.values.PValue;
import org.apache.beam.sdk.values.TupleTag;

/** What {@link FoldVisitors} gives: the events that the last rule passed on, and each outlet. */
public final class Folded implements POutput {
  static final TupleTag<Event> EVENTS = new TupleTag<>("events");
  static final TupleTag<Event> LATE = new TupleTag<>("late");

  private final PCollectionTuple outputs;

  Folded(PCollectionTuple outputs) {
    this.outputs = outputs;
  }

  static <T> TupleTag<T> tag(Outlet<T> outlet) {
    return new TupleTag<>("outlet-" + outlet.name());
  }

  /** The events, as the rules left them, ready for another transform. */
  public PCollection<Event> events() {
    return outputs.get(EVENTS);
  }

  /** The events of unbounded input that came behind the watermark. No rule has seen them. */
  public PCollection<Event> late() {
    return outputs.get(LATE);
  }

  /** What the rules emitted to an outlet. */
  public <T> PCollection<T> get(Outlet<T> outlet) {
    checkArgument(outputs.has(tag(outlet)), "no rule here has the outlet %s", outlet.name());
    return outputs.get(tag(outlet));
  }

  @Override
  public Pipeline getPipeline() {
    return outputs.getPipeline();
  }

  @Override
  public Map<TupleTag<?>, PValue> expand() {
    return outputs.expand();
  }

  @Override
  public void finishSpecifyingOutput(String name, PInput input, PTransform<?, ?> transform) {
    // Every output already has its coder.
  }
}
