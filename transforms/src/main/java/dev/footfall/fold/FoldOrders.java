package dev.footfall.fold;

import com.google.common.collect.ImmutableList;
import dev.footfall.event.Event;
import dev.footfall.fold.internal.RuleChain;
import java.util.List;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.Partition;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;

/**
 * Runs rules over the conversion rows of each order id, whoever sent them. Other events skip the
 * shuffle, and are among {@link Folded#events} as they came, even if they are late. Takes what
 * {@link FoldVisitors} takes.
 */
public final class FoldOrders extends PTransform<PCollection<Event>, Folded> {
  private static final long serialVersionUID = 1;
  private static final int ORDERS = 0;
  private static final int OTHERS = 1;

  private final ImmutableList<Rule> rules;

  private FoldOrders(ImmutableList<Rule> rules) {
    this.rules = rules;
  }

  /** Runs the rules in the order given. */
  public static FoldOrders of(Rule... rules) {
    RuleChain.checkOutlets(List.of(rules));
    return new FoldOrders(ImmutableList.copyOf(rules));
  }

  @Override
  public Folded expand(PCollection<Event> events) {
    PCollectionList<Event> parts =
        events.apply(
            "Split",
            Partition.<Event>of(
                2, (event, count) -> FoldKey.ORDER.of(event) == null ? OTHERS : ORDERS));
    return parts
        .get(ORDERS)
        .apply("Orders", new FoldStage(FoldKey.ORDER, rules, 0))
        .withMoreEvents(parts.get(OTHERS));
  }
}
