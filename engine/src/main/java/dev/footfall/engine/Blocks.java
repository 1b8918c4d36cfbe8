package dev.footfall.engine;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.footfall.engine.internal.Driver;
import dev.footfall.fold.FoldKey;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollectionList;
import org.apache.beam.sdk.values.PInput;
import org.apache.beam.sdk.values.POutput;
import org.apache.beam.sdk.values.PValue;
import org.apache.beam.sdk.values.TupleTag;
import org.jspecify.annotations.Nullable;

/**
 * A run's rows on their way through its stages. Each element is a block of thousands of encoded
 * events, so that a runner's cost for an element is hardly felt.
 */
public final class Blocks implements PInput, POutput {
  final Driver driver;

  /** The blocks of each stage that is still to come. */
  final Map<FoldKey, PCollectionList<KV<Integer, byte[]>>> waiting;

  /** What the earlier stages have staged. */
  final PCollectionList<String> reports;

  /** How far, in microseconds, the earlier stages may be behind with what they hand on. */
  final long lag;

  Blocks(
      Driver driver,
      Map<FoldKey, PCollectionList<KV<Integer, byte[]>>> waiting,
      PCollectionList<String> reports,
      long lag) {
    this.driver = driver;
    this.waiting = waiting;
    this.reports = reports;
    this.lag = lag;
  }

  /**
   * With the stages before one, or all of them, run with no rules if the pipeline left them out.
   */
  Blocks passedUpTo(@Nullable FoldKey stage) {
    Blocks blocks = this;
    for (FoldKey earlier : FoldKey.values()) {
      if (earlier == stage) {
        break;
      } else if (waiting.containsKey(earlier)) {
        blocks = blocks.apply("Pass" + earlier, new FoldBlocks(earlier, List.of()));
      }
    }
    return blocks;
  }

  /** Applies the next step. */
  @CanIgnoreReturnValue
  public <T extends POutput> T apply(String name, PTransform<Blocks, T> step) {
    return Pipeline.applyTransform(name, this, step);
  }

  @Override
  public Pipeline getPipeline() {
    return reports.getPipeline();
  }

  @Override
  public Map<TupleTag<?>, PValue> expand() {
    Map<TupleTag<?>, PValue> all = new LinkedHashMap<>(reports.expand());
    waiting.values().forEach(blocks -> all.putAll(blocks.expand()));
    return all;
  }

  @Override
  public void finishSpecifyingOutput(String name, PInput input, PTransform<?, ?> transform) {
    // Every collection already has its coder.
  }
}
