package dev.footfall.stage.internal;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.Event;
import dev.footfall.event.StoredEvents;
import dev.footfall.event.Visitor;
import dev.footfall.fold.Emitter;
import dev.footfall.fold.Fold;
import dev.footfall.fold.FoldKey;
import dev.footfall.fold.Outlet;
import dev.footfall.fold.Rule;
import dev.footfall.table.internal.HiddenTables;
import dev.footfall.table.internal.SetAside;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A rule that may drop events, change them or make its own. What it does not pass on as it came is
 * set aside, and what it passes in its place is marked, so that a folder can fold again just the
 * events that it read.
 */
public record WatchedRule(Rule rule) implements Rule {

  /** Footfall's rules by visitor drop only duplicates, which {@link Results} sets aside. */
  public static List<Rule> watch(FoldKey stage, List<Rule> rules) {
    return rules.stream()
        .map(
            rule ->
                stage == FoldKey.ORDER || (stage == FoldKey.VISITOR && !isBuiltIn(rule))
                    ? new WatchedRule(rule)
                    : rule)
        .toList();
  }

  private static boolean isBuiltIn(Rule rule) {
    String home = rule.getClass().getPackageName();
    return home.startsWith("dev.footfall.") && home.endsWith(".internal");
  }

  @Override
  public List<Outlet<?>> outlets() {
    return rule.outlets();
  }

  @Override
  public String name() {
    return rule.name();
  }

  @Override
  public Duration delay() {
    return rule.delay();
  }

  @Override
  public int stateVersion() {
    return rule.stateVersion();
  }

  @Override
  public Fold start(Visitor visitor, Emitter out) {
    Watcher watcher = new Watcher(out);
    return new WatchedFold(rule.start(visitor, watcher), watcher);
  }

  private static final class Watcher implements Emitter {
    /** The events of one instant that the rule has taken and not passed on. */
    final Deque<Event> taken = new ArrayDeque<>(2);

    private final Emitter out;

    Watcher(Emitter out) {
      this.out = out;
    }

    @Override
    public void pass(Event event) {
      if (StoredEvents.isMadeByRule(event) || remove(came -> isSame(came, event)) != null) {
        out.pass(event);
        return;
      }
      Event original = remove(came -> came.fingerprint() == event.fingerprint());
      if (original != null) {
        out.emit(HiddenTables.ASIDE, SetAside.byRule(original, event.visitorId()));
      }
      out.pass(StoredEvents.asMadeByRule(event));
    }

    @SuppressWarnings("ReferenceEquality") // Most events are passed on themselves.
    private static boolean isSame(Event came, Event passed) {
      return came == passed
          || (came.fingerprint() == passed.fingerprint()
              && StoredEvents.asRead(came).equals(StoredEvents.asRead(passed)));
    }

    private @Nullable Event remove(Predicate<Event> test) {
      for (Iterator<Event> events = taken.iterator(); events.hasNext(); ) {
        Event event = events.next();
        if (test.test(event)) {
          events.remove();
          return event;
        }
      }
      return null;
    }

    @Override
    public <T> void emit(Outlet<T> outlet, T value) {
      out.emit(outlet, value);
    }

    boolean waitsForOneBefore(long time) {
      return !taken.isEmpty() && taken.getFirst().timeMicros() < time;
    }
  }

  /** It has no state of its own, since a fold is advanced past its events before it is saved. */
  private record WatchedFold(Fold fold, Watcher watcher) implements Fold {
    @Override
    public void add(Event event) {
      if (watcher.waitsForOneBefore(event.timeMicros())) {
        advanceTo(event.timeMicros());
      }
      if (!StoredEvents.isMadeByRule(event)) {
        watcher.taken.add(event);
      }
      fold.add(event);
    }

    @Override
    public void advanceTo(long time) {
      fold.advanceTo(time);
      while (watcher.waitsForOneBefore(time)) {
        watcher.emit(HiddenTables.ASIDE, SetAside.byRule(watcher.taken.removeFirst(), null));
      }
    }

    @Override
    public long deadline() {
      return fold.deadline();
    }

    @Override
    public void save(Encoder out) {
      fold.save(out);
    }

    @Override
    public void restore(Decoder in, int version) {
      fold.restore(in, version);
    }
  }
}
