package dev.footfall.engine;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import dev.footfall.engine.internal.Driver;
import dev.footfall.fold.FoldKey;
import dev.footfall.fold.Rule;
import dev.footfall.fold.internal.RuleChain;
import dev.footfall.stage.internal.Stage;
import dev.footfall.stage.internal.WatchedRule;
import dev.footfall.table.TableDefinition;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollectionList;
import org.apache.beam.sdk.values.PCollectionTuple;

/**
 * One stage: a shuffle by a key, and rules over each key's events in order. Rows before the horizon
 * are final. The rules' state there, and the events after it, are kept for the next run, and give
 * rows that are open until then. Stages come in the order of {@link FoldKey}.
 */
public final class FoldBlocks extends PTransform<Blocks, Blocks> {
  private static final long serialVersionUID = 1;

  private final FoldKey key;
  private final ImmutableList<Rule> rules;

  FoldBlocks(FoldKey key, List<Rule> rules) {
    RuleChain.checkOutlets(rules);
    this.key = key;
    this.rules = ImmutableList.copyOf(rules);
  }

  /** Folds the conversion rows of each order id. What the last rule passes goes to its visitor. */
  public static FoldBlocks byOrder(List<Rule> rules) {
    return new FoldBlocks(FoldKey.ORDER, rules);
  }

  /** Folds each visitor's events. What the last rule passes is {@link TableDefinition#EVENTS}. */
  public static FoldBlocks byVisitor(List<Rule> rules) {
    return new FoldBlocks(FoldKey.VISITOR, rules);
  }

  /** Folds, for each user, what the rules by visitor have emitted to {@link FoldKey#TO_PERSON}. */
  public static FoldBlocks byPerson(List<Rule> rules) {
    return new FoldBlocks(FoldKey.PERSON, rules);
  }

  /** The same stage with one more rule, which runs last. */
  public FoldBlocks then(Rule rule) {
    return new FoldBlocks(key, ImmutableList.<Rule>builder().addAll(rules).add(rule).build());
  }

  @Override
  public Blocks expand(Blocks input) {
    checkArgument(input.waiting.containsKey(key), "the stage by %s comes once, and in order", key);
    Blocks ready = input.passedUpTo(key);
    Map<FoldKey, PCollectionList<KV<Integer, byte[]>>> waiting = new EnumMap<>(ready.waiting);
    boolean keepsEvents = ready.driver.context().plan().tables().keepsEvents();
    Stage stage = new Stage(key, keepsEvents ? WatchedRule.watch(key, rules) : rules, ready.lag);
    PCollectionList<KV<Integer, byte[]>> own = requireNonNull(waiting.remove(key));
    PCollectionTuple folded =
        ready.driver.fold(
            stage, own.size() == 1 ? own.get(0) : own.apply("Merge", Flatten.pCollections()));
    FoldKey next = stage.next();
    if (next != null) {
      waiting.put(next, requireNonNull(waiting.get(next)).and(Driver.blocksIn(folded, next)));
    }
    long delay = RuleChain.delayOf(rules);
    return new Blocks(
        ready.driver,
        waiting,
        ready.reports.and(folded.get(Driver.REPORTS).setCoder(StringUtf8Coder.of())),
        key == FoldKey.VISITOR ? delay : 0);
  }
}
