package dev.footfall.fold;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableList;
import dev.footfall.codec.Codec;
import dev.footfall.codec.CodecCoder;
import dev.footfall.event.Event;
import dev.footfall.event.EventCodec;
import dev.footfall.fold.Folded.Output;
import dev.footfall.shuffle.internal.Buckets;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.windowing.GlobalWindows;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionTuple;
import org.apache.beam.sdk.values.TupleTag;
import org.apache.beam.sdk.values.TupleTagList;

/** One shuffle by a key, and rules over each key's events, with the driver that suits the input. */
final class FoldStage extends PTransform<PCollection<Event>, Folded> {
  private static final long serialVersionUID = 1;

  private final FoldKey key;
  private final ImmutableList<Rule> rules;
  private final long delay;

  private record Wanted<T>(TupleTag<T> tag, Codec<T> codec) {
    static <T> Wanted<T> of(Outlet<T> outlet) {
      return new Wanted<>(Folded.tag(outlet), outlet.codec());
    }

    Output<T> packedIn(PCollection<KV<String, byte[]>> blocks) {
      return new Output<>(
          tag, blocks, Suppliers.memoize(() -> ResultBlocks.unpack(blocks, tag, codec)));
    }

    Output<T> among(PCollectionTuple outputs) {
      return Output.of(tag, outputs.get(tag).setCoder(CodecCoder.of(codec)));
    }
  }

  /** {@code delay} is how far, in microseconds, events may be behind a stream's watermark. */
  FoldStage(FoldKey key, ImmutableList<Rule> rules, long delay) {
    this.key = key;
    this.rules = rules;
    this.delay = delay;
  }

  @Override
  public Folded expand(PCollection<Event> events) {
    checkArgument(
        events.getWindowingStrategy().getWindowFn() instanceof GlobalWindows,
        "a window would cut visitors' histories short: fold in the global window, and window the results");
    List<Wanted<?>> wanted = new ArrayList<>();
    wanted.add(new Wanted<>(Folded.EVENTS, EventCodec.INSTANCE));
    rules.stream()
        .<Outlet<?>>flatMap(rule -> rule.outlets().stream())
        .distinct()
        .forEach(outlet -> wanted.add(Wanted.of(outlet)));
    wanted.add(new Wanted<>(Folded.LATE, EventCodec.INSTANCE));
    return events.isBounded() == PCollection.IsBounded.BOUNDED
        ? foldBatch(events, wanted)
        : foldStream(events, wanted);
  }

  private Folded foldBatch(PCollection<Event> events, List<Wanted<?>> wanted) {
    int buckets = Buckets.countForAnySize(events.getPipeline().getOptions());
    PCollection<KV<String, byte[]>> blocks =
        events
            .apply("Pack", ParDo.of(new PackFn(key, buckets)))
            .apply("Group", GroupByKey.create())
            .apply("Fold", ParDo.of(new BatchFoldFn(key, rules)));
    return new Folded(wanted.stream().<Output<?>>map(each -> each.packedIn(blocks)).toList());
  }

  /** Checkpoints find their state by the names of these steps. */
  private Folded foldStream(PCollection<Event> events, List<Wanted<?>> wanted) {
    TupleTagList others =
        TupleTagList.of(wanted.stream().skip(1).<TupleTag<?>>map(Wanted::tag).toList());
    PCollectionTuple outputs =
        events
            .apply("KeyByVisitor", new KeyByVisitor(key))
            .apply(
                "Fold",
                ParDo.of(new StreamFoldFn(key, rules, delay))
                    .withOutputTags(Folded.EVENTS, others));
    return new Folded(wanted.stream().<Output<?>>map(each -> each.among(outputs)).toList());
  }
}
