package dev.footfall.fold;

import com.google.common.collect.ImmutableList;
import dev.footfall.codec.Decoder;
import dev.footfall.event.Visitor;
import dev.footfall.fold.internal.KeyedEvents;
import dev.footfall.fold.internal.RuleChain;
import dev.footfall.shuffle.internal.BlockCarrier;
import dev.footfall.shuffle.internal.BucketKeys;
import dev.footfall.sort.internal.ExternalSorter;
import dev.footfall.sort.internal.RecordCursor;
import java.io.IOException;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.values.KV;

/**
 * The bounded driver. It sorts a bucket of {@link PackFn}'s blocks, on disk if need be, folds one
 * key after another, and gives {@link ResultBlocks}.
 */
final class BatchFoldFn extends DoFn<KV<Integer, Iterable<byte[]>>, KV<String, byte[]>> {
  private static final long serialVersionUID = 1;

  private final FoldKey stage;
  private final ImmutableList<Rule> rules;

  BatchFoldFn(FoldKey stage, ImmutableList<Rule> rules) {
    this.stage = stage;
    this.rules = rules;
  }

  @ProcessElement
  public void process(
      @Element KV<Integer, Iterable<byte[]>> bucket, OutputReceiver<KV<String, byte[]>> out)
      throws IOException {
    ResultBlocks results = new ResultBlocks(rules, out);
    try (ExternalSorter sorter = new ExternalSorter(ExternalSorter.budgetPerCore())) {
      fold(new BlockCarrier(null, BucketKeys.PLAIN).sort(bucket.getValue(), sorter), results);
    }
    results.flush();
  }

  private void fold(RecordCursor sorted, Emitter results) throws IOException {
    Visitor current = null;
    RuleChain chain = null;
    while (sorted.next()) {
      Decoder in = sorted.decoder();
      Visitor key = KeyedEvents.readKey(in);
      if (chain == null || !key.equals(current)) {
        if (chain != null) {
          chain.advanceTo(Fold.END);
        }
        current = key;
        chain = new RuleChain(rules, key, results);
      }
      chain.add(KeyedEvents.readEvent(stage, key, in));
    }
    if (chain != null) {
      chain.advanceTo(Fold.END);
    }
  }
}
