package dev.footfall.fold;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableList;
import dev.footfall.event.Event;
import dev.footfall.fold.internal.RuleChain;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;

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
  private final ImmutableList<Rule> personRules;

  private FoldVisitors(ImmutableList<Rule> rules, ImmutableList<Rule> personRules) {
    RuleChain.checkOutlets(ImmutableList.<Rule>builder().addAll(rules).addAll(personRules).build());
    this.rules = rules;
    this.personRules = personRules;
  }

  /** Runs the rules in the order given. */
  public static FoldVisitors of(Rule... rules) {
    return new FoldVisitors(ImmutableList.copyOf(rules), ImmutableList.of());
  }

  /**
   * Then runs more rules, for each user, over what the first emitted to {@link FoldKey#TO_PERSON}.
   * An outlet gives the results of both. In a stream, these follow by the {@link Rule#delay}.
   */
  public FoldVisitors thenByPerson(Rule... more) {
    return new FoldVisitors(rules, ImmutableList.copyOf(more));
  }

  @Override
  public Folded expand(PCollection<Event> events) {
    long delay = RuleChain.delayOf(rules);
    checkArgument(
        delay == 0 || !personRules.isEmpty(),
        "a rule here leaves results to a stage by person: add thenByPerson, with Attribute's personRule() or your own");
    // Not applied, since that would add to the step names by which checkpoints find their state.
    Folded visitors = new FoldStage(FoldKey.VISITOR, rules, 0).expand(events);
    if (personRules.isEmpty()) {
      return visitors;
    }
    return visitors.withResultsOf(
        visitors
            .get(FoldKey.TO_PERSON)
            .apply("People", new FoldStage(FoldKey.PERSON, personRules, delay)));
  }
}
