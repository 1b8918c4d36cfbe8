package dev.footfall.fold;

import dev.footfall.codec.CodecCoder;
import dev.footfall.event.Event;
import dev.footfall.event.EventCodec;
import dev.footfall.event.Visitor;
import dev.footfall.fold.internal.KeyedEvents;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.WithKeys;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptor;

/** Keys each event by its {@link Visitor}. Takes any input, keeps its windows, adds no shuffle. */
public final class KeyByVisitor
    extends PTransform<PCollection<Event>, PCollection<KV<Visitor, Event>>> {
  private static final long serialVersionUID = 1;

  private final FoldKey stage;

  KeyByVisitor(FoldKey stage) {
    this.stage = stage;
  }

  /** The transform. */
  public static KeyByVisitor create() {
    return new KeyByVisitor(FoldKey.VISITOR);
  }

  @Override
  public PCollection<KV<Visitor, Event>> expand(PCollection<Event> events) {
    FoldKey by = stage;
    return events
        .apply(
            "Key",
            WithKeys.of((Event event) -> KeyedEvents.keyOf(by, event))
                .withKeyType(TypeDescriptor.of(Visitor.class)))
        .setCoder(KvCoder.of(CodecCoder.of(Visitor.CODEC), EventCodec.coder()));
  }
}
