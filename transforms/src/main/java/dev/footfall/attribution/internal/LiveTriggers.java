package dev.footfall.attribution.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.footfall.attribution.Trigger;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.Visitor;
import dev.footfall.fold.Emitter;
import dev.footfall.fold.Fold;
import dev.footfall.fold.Outlet;
import dev.footfall.fold.Rule;
import dev.footfall.fold.internal.KeptKey;
import dev.footfall.fold.internal.RuleChain;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds, in what a run has kept, the ads that a visitor's next conversion could be credited to. */
public final class LiveTriggers {
  private final AttributionRule attribution;
  private final List<Rule> rules;
  private final Encoder scratch = new Encoder();
  private @Nullable Fold fold;

  /** An ad, with its time and the last at which it can trigger, in microseconds. */
  public record Live(Trigger kind, long time, long until, @Nullable String campaign) {}

  /** Takes the rules that wrote the state, in their order. */
  public LiveTriggers(List<Rule> ofRun) {
    this.attribution = Iterables.filter(ofRun, AttributionRule.class).iterator().next();
    this.rules =
        ofRun.stream().map(rule -> rule.equals(attribution) ? new Watched() : rule).toList();
  }

  /** At most a click and then a view, neither of them expired at the horizon or used up. */
  public List<Live> of(KeptKey kept, long horizon) {
    RuleChain chain = RuleChain.withoutResults(rules, kept.key(), event -> {});
    kept.replay(chain, horizon);
    AdTriggers.Candidates latest = triggers().candidates();
    if (latest.click() == null && latest.view() == null) {
      return List.of();
    }
    // An order that is still open uses its ads up only as it closes.
    chain.advanceTo(Fold.END);
    return triggers().unused(latest).stream().map(this::live).toList();
  }

  private Live live(AdTriggers.Ad ad) {
    long window = ad.kind() == Trigger.CLICK ? attribution.clickWindow() : attribution.viewWindow();
    return new Live(ad.kind(), ad.time(), ad.time() + window, ad.campaign());
  }

  /** A copy of the fold's, which follow its touches in its state. */
  private AdTriggers triggers() {
    scratch.clear();
    requireNonNull(fold).save(scratch);
    Decoder state = new Decoder(scratch.array());
    new TouchHistory(attribution.policy(), 0).restore(state, attribution.stateVersion());
    AdTriggers triggers = new AdTriggers(attribution.clickWindow(), attribution.viewWindow());
    triggers.restore(state, attribution.stateVersion());
    return triggers;
  }

  /** The attribution rule, noting the fold that it starts. */
  @SuppressWarnings("serial") // It never leaves the process.
  private final class Watched implements Rule {
    @Override
    public List<Outlet<?>> outlets() {
      return attribution.outlets();
    }

    @Override
    public String name() {
      return attribution.name();
    }

    @Override
    public int stateVersion() {
      return attribution.stateVersion();
    }

    @Override
    public Fold start(Visitor visitor, Emitter out) {
      fold = attribution.start(visitor, out);
      return fold;
    }
  }
}
