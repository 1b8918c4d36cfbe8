package dev.footfall.fold;

import static com.google.common.base.Preconditions.checkArgument;

import dev.footfall.event.Event;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.apache.beam.sdk.values.PInput;
import org.apache.beam.sdk.values.POutput;
import org.apache.beam.sdk.values.PValue;
import org.apache.beam.sdk.values.TupleTag;

/**
 * What {@link FoldVisitors} gives: the events that the last rule passed on, and each outlet. Asking
 * for one may add a step to the pipeline, so ask before it runs.
 */
public final class Folded implements POutput {
  static final TupleTag<Event> EVENTS = new TupleTag<>("events");
  static final TupleTag<Event> LATE = new TupleTag<>("late");

  private final List<Output<?>> outputs;
  private final Map<TupleTag<?>, PCollection<?>> given = new HashMap<>();

  /**
   * Some of a tag's values.
   *
   * @param source what the transform made, which may hold them in blocks
   */
  record Output<T>(TupleTag<T> tag, PCollection<?> source, Supplier<PCollection<T>> values) {
    static <T> Output<T> of(TupleTag<T> tag, PCollection<T> values) {
      return new Output<>(tag, values, () -> values);
    }
  }

  Folded(List<Output<?>> outputs) {
    this.outputs = outputs;
  }

  static <T> TupleTag<T> tag(Outlet<T> outlet) {
    return new TupleTag<>("outlet-" + outlet.name());
  }

  Folded withMoreEvents(PCollection<Event> events) {
    return with(Stream.of(Output.of(EVENTS, events)));
  }

  /** With all that a later stage gives, except the events that it passes on. */
  Folded withResultsOf(Folded later) {
    return with(later.outputs.stream().filter(output -> !output.tag().equals(EVENTS)));
  }

  private Folded with(Stream<Output<?>> more) {
    return new Folded(Stream.concat(outputs.stream(), more).toList());
  }

  /** The events, as the rules left them, ready for another transform. */
  public PCollection<Event> events() {
    return valuesOf(EVENTS);
  }

  /** The events of unbounded input that came behind the watermark. No rule has seen them. */
  public PCollection<Event> late() {
    return valuesOf(LATE);
  }

  /** What the rules emitted to an outlet. */
  public <T> PCollection<T> get(Outlet<T> outlet) {
    TupleTag<T> tag = tag(outlet);
    checkArgument(
        outputs.stream().anyMatch(output -> output.tag().equals(tag)),
        "no rule here has the outlet %s",
        outlet.name());
    return valuesOf(tag);
  }

  @SuppressWarnings("unchecked") // A tag's values are of its type.
  private <T> PCollection<T> valuesOf(TupleTag<T> tag) {
    return (PCollection<T>)
        given.computeIfAbsent(
            tag,
            absent ->
                merge(
                    outputs.stream()
                        .filter(output -> output.tag().equals(tag))
                        .map(output -> (PCollection<T>) output.values().get())
                        .toList()));
  }

  private static <T> PCollection<T> merge(List<PCollection<T>> parts) {
    PCollection<T> first = parts.get(0);
    return parts.size() == 1
        ? first
        : PCollectionList.of(parts).apply(first.getName() + "/Merge", Flatten.pCollections());
  }

  @Override
  public Pipeline getPipeline() {
    return outputs.get(0).source().getPipeline();
  }

  @Override
  public Map<TupleTag<?>, PValue> expand() {
    Map<TupleTag<?>, PValue> made = new LinkedHashMap<>();
    outputs.forEach(output -> made.put(new TupleTag<>(output.source().getName()), output.source()));
    return made;
  }

  @Override
  public void finishSpecifyingOutput(String name, PInput input, PTransform<?, ?> transform) {
    // Every output already has its coder.
  }
}
