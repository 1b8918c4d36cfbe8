package dev.footfall.extract.internal;

import dev.footfall.event.Event;
import dev.footfall.event.Visitor;
import dev.footfall.fold.Emitter;
import dev.footfall.fold.Outlet;
import dev.footfall.fold.Rule;
import dev.footfall.fold.internal.RuleChain;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Says which session each of one visitor's hits is in, given the hits in order. */
final class VisitorSessions implements Emitter {
  private static final int VISITS_REMEMBERED = 1_000;

  private final Visitor visitor;
  private final RuleChain rules;

  /**
   * By the source's visit. A repeated hit, which the rules drop, goes with the rest of its visit.
   */
  private final Map<@Nullable String, @Nullable String> latestSession = new LinkedHashMap<>();

  VisitorSessions(List<Rule> rules, Visitor visitor) {
    this.visitor = visitor;
    this.rules = new RuleChain(rules, visitor, this);
  }

  boolean isOf(Visitor other) {
    return visitor.equals(other);
  }

  @Nullable String idOf(Event event) {
    rules.add(event);
    return latestSession.get(event.sourceSessionId());
  }

  @Override
  public void pass(Event event) {
    if (latestSession.size() > VISITS_REMEMBERED) {
      latestSession.remove(latestSession.keySet().iterator().next());
    }
    latestSession.put(event.sourceSessionId(), event.sessionId());
  }

  @Override
  public <T> void emit(Outlet<T> outlet, T value) {
    // Only the ids are wanted.
  }
}
