package dev.footfall.fold;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableList;
import dev.footfall.codec.CodecCoder;
import dev.footfall.event.Event;
import dev.footfall.event.EventCodec;
import dev.footfall.event.Visitor;
import dev.footfall.fold.internal.RuleChain;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.windowing.GlobalWindows;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionTuple;
import org.apache.beam.sdk.values.TupleTag;
import org.apache.beam.sdk.values.TupleTagList;

/**
 * Runs rules over each visitor's events, in order, with one shuffle however many rules there are.
 * Each rule sees the events that the one before it passed on.
 *
 * <p>The input must be in the global window, and may be in any order. If it is bounded, memory does
 * not grow with a visitor's events, unless a rule holds on to them.
 *
 * <p>If it is unbounded, its watermark must follow the events' own times. An event waits in state
 * until the watermark passes it, and one that arrives behind the watermark goes to {@link
 * Folded#late}. A result's timestamp is the event time at which it became final. A visitor's state
 * is dropped once the rules hold nothing. The runner needs event-time timers.
 */
public final class FoldVisitors extends PTransform<PCollection<Event>, Folded> {
  private static final long serialVersionUID = 1;

  private final ImmutableList<Rule> rules;

  private FoldVisitors(ImmutableList<Rule> rules) {
    this.rules = rules;
  }

  /** Runs the rules in the order given. */
  public static FoldVisitors of(Rule... rules) {
    RuleChain.checkOutlets(List.of(rules));
    return new FoldVisitors(ImmutableList.copyOf(rules));
  }

  @Override
  public Folded expand(PCollection<Event> events) {
    checkArgument(
        events.getWindowingStrategy().getWindowFn() instanceof GlobalWindows,
        "a window would cut visitors' histories short: fold in the global window, and window the results");
    Set<Outlet<?>> outlets = new LinkedHashSet<>();
    rules.forEach(rule -> outlets.addAll(rule.outlets()));
    List<TupleTag<?>> tags = new ArrayList<>();
    outlets.forEach(outlet -> tags.add(Folded.tag(outlet)));

    tags.add(Folded.LATE);
    PCollection<KV<Visitor, Event>> keyed = events.apply("KeyByVisitor", KeyByVisitor.create());
    PCollectionTuple outputs;
    if (events.isBounded() == PCollection.IsBounded.BOUNDED) {
      outputs =
          keyed
              .apply("SortByTime", SortByTime.create())
              .apply(
                  "Fold",
                  ParDo.of(new FoldFn(rules)).withOutputTags(Folded.EVENTS, TupleTagList.of(tags)));
    } else {
      outputs =
          keyed.apply(
              "Fold",
              ParDo.of(new StreamFoldFn(rules))
                  .withOutputTags(Folded.EVENTS, TupleTagList.of(tags)));
    }
    outputs.get(Folded.LATE).setCoder(EventCodec.coder());
    outputs.get(Folded.EVENTS).setCoder(EventCodec.coder());
    outlets.forEach(outlet -> setCoder(outputs, outlet));
    return new Folded(outputs);
  }

  private static <T> void setCoder(PCollectionTuple outputs, Outlet<T> outlet) {
    outputs.get(Folded.tag(outlet)).setCoder(CodecCoder.of(outlet.codec()));
  }

  private static final class FoldFn extends DoFn<KV<Visitor, Iterable<Event>>, Event> {
    private static final long serialVersionUID = 1;

    private final ImmutableList<Rule> rules;

    FoldFn(ImmutableList<Rule> rules) {
      this.rules = rules;
    }

    @ProcessElement
    public void process(@Element KV<Visitor, Iterable<Event>> group, MultiOutputReceiver out) {
      Emitter emitter =
          new Emitter() {
            @Override
            public void pass(Event event) {
              out.get(Folded.EVENTS).output(event);
            }

            @Override
            public <T> void emit(Outlet<T> outlet, T value) {
              out.get(Folded.tag(outlet)).output(value);
            }
          };
      RuleChain chain = new RuleChain(rules, group.getKey(), emitter);
      group.getValue().forEach(chain::add);
      chain.advanceTo(Fold.END);
    }
  }
}
