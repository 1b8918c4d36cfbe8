package dev.footfall.extract.internal;

import dev.footfall.event.Event;
import dev.footfall.event.EventKind;
import dev.footfall.event.Visitor;
import dev.footfall.fold.Rule;
import dev.footfall.fold.internal.RuleChain;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Says which session each of one visitor's rows is in, given the rows in order. */
final class VisitorSessions {
  private static final int VISITS_REMEMBERED = 1_000;

  private final Visitor visitor;
  private final RuleChain rules;

  /** The rules hold an order's rows, and what follows them, until their instant is over. */
  private final List<Waiting> waiting = new ArrayList<>();

  /** By fingerprint, the sessions of the waiting rows that the rules have passed. */
  private final Map<Long, @Nullable String> passed = new HashMap<>();

  /**
   * By the source's visit. A repeated row, which the rules drop, goes with the rest of its visit.
   */
  private final Map<@Nullable String, String> latestSession = new LinkedHashMap<>();

  /** Takes a row's session id. */
  interface Receiver {
    void accept(@Nullable String sessionId) throws IOException;
  }

  private record Waiting(Event event, Receiver receiver) {}

  VisitorSessions(List<Rule> rules, Visitor visitor) {
    this.visitor = visitor;
    this.rules = RuleChain.withoutResults(rules, visitor, this::note);
  }

  boolean isOf(Visitor other) {
    return visitor.equals(other);
  }

  void add(Event event, Receiver receiver) throws IOException {
    if (!waiting.isEmpty() && waiting.get(0).event().timeMicros() < event.timeMicros()) {
      endInstant();
    }
    waiting.add(new Waiting(event, receiver));
    rules.add(event);
    if (waiting.get(0).event().kind() != EventKind.CONVERSION) {
      release();
    }
  }

  /** Answers for the rows that still wait. Any later row must have a later time. */
  void endInstant() throws IOException {
    if (!waiting.isEmpty()) {
      rules.advanceTo(waiting.get(0).event().timeMicros() + 1);
      release();
    }
  }

  private void release() throws IOException {
    for (Waiting row : waiting) {
      Event event = row.event();
      String ofVisit = event.isVisit() ? latestSession.get(event.sourceSessionId()) : null;
      row.receiver().accept(passed.getOrDefault(event.fingerprint(), ofVisit));
    }
    waiting.clear();
    passed.clear();
  }

  private void note(Event event) {
    String session = event.sessionId();
    passed.put(event.fingerprint(), session);
    if (session != null) {
      if (latestSession.size() > VISITS_REMEMBERED) {
        latestSession.remove(latestSession.keySet().iterator().next());
      }
      latestSession.put(event.sourceSessionId(), session);
    }
  }
}
