package dev.footfall.engine.internal;

import dev.footfall.engine.Run;
import dev.footfall.fold.FoldKey;
import dev.footfall.fold.Rule;
import dev.footfall.stage.internal.RunContext;
import dev.footfall.stage.internal.Stage;
import java.util.List;
import org.apache.beam.sdk.coders.ByteArrayCoder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionTuple;
import org.apache.beam.sdk.values.TupleTag;
import org.apache.beam.sdk.values.TupleTagList;

/** How the public steps are carried out: over files, or over a topic. Every {@link Run} is one. */
public interface Driver extends Run {
  /** What a stage says of each bucket's work. */
  TupleTag<String> REPORTS = new TupleTag<>("reports");

  RunContext context();

  /** Gives each stage's blocks, under {@link #tagOf its tag}, by the number of their bucket. */
  PCollectionTuple read(PBegin begin);

  /** Gives {@link #REPORTS}, and the blocks of the next stage if there is one. */
  PCollectionTuple fold(Stage stage, PCollection<KV<Integer, byte[]>> blocks);

  /** Takes the reports of every stage. */
  void write(PCollection<String> reports);

  @Override
  default List<Rule> rules(FoldKey stage) {
    return context().plan().rules().getOrDefault(stage, List.of());
  }

  static TupleTag<KV<Integer, byte[]>> tagOf(FoldKey stage) {
    return new TupleTag<>(stage.name());
  }

  /** The step that sends blocks to every stage. */
  static <T> ParDo.MultiOutput<T, KV<Integer, byte[]>> reading(DoFn<T, KV<Integer, byte[]>> fn) {
    return ParDo.of(fn)
        .withOutputTags(
            tagOf(FoldKey.VISITOR),
            TupleTagList.of(tagOf(FoldKey.ORDER)).and(tagOf(FoldKey.PERSON)));
  }

  /** The step that folds a stage. */
  static <T> ParDo.MultiOutput<T, String> folding(Stage stage, DoFn<T, String> fn) {
    FoldKey next = stage.next();
    return ParDo.of(fn)
        .withOutputTags(
            REPORTS, next == null ? TupleTagList.empty() : TupleTagList.of(tagOf(next)));
  }

  static PCollection<KV<Integer, byte[]>> blocksIn(PCollectionTuple outputs, FoldKey stage) {
    return outputs.get(tagOf(stage)).setCoder(KvCoder.of(VarIntCoder.of(), ByteArrayCoder.of()));
  }
}
