package dev.footfall.funnel.internal;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.Event;
import dev.footfall.event.EventFilter;
import dev.footfall.event.Visitor;
import dev.footfall.fold.Emitter;
import dev.footfall.fold.Fold;
import dev.footfall.fold.Outlet;
import dev.footfall.fold.Rule;
import dev.footfall.funnel.Attempt;
import dev.footfall.funnel.Funnel;
import dev.footfall.trail.internal.Moment;
import java.util.List;
import java.util.function.Consumer;

/**
 * The rule of {@link Funnel}.
 *
 * @param window in microseconds
 */
public record FunnelRule(List<EventFilter> steps, long window) implements Rule {
  @Override
  public String name() {
    return "funnel";
  }

  @Override
  public List<Outlet<?>> outlets() {
    return List.of(Funnel.ATTEMPTS);
  }

  /** Gives a trail's furthest attempt, if it has any. */
  public void furthest(String account, String person, List<Moment> trail, Consumer<Attempt> out) {
    Climb best = new Furthest(steps.size(), window).of(trail, Long.MIN_VALUE, Long.MAX_VALUE);
    if (best != null) {
      out.accept(best.toAttempt(account, person));
    }
  }

  @Override
  public Fold start(Visitor visitor, Emitter out) {
    Attempts attempts =
        new Attempts(
            steps.size(),
            window,
            climb -> out.emit(Funnel.ATTEMPTS, climb.toAttempt(visitor.account(), visitor.key())));
    return new Fold() {
      @Override
      public void add(Event event) {
        attempts.add(Moment.of(event, steps), visitor.known());
        out.pass(event);
      }

      @Override
      public void advanceTo(long time) {
        attempts.advanceTo(time);
      }

      @Override
      public long deadline() {
        return attempts.deadline();
      }

      @Override
      public void save(Encoder state) {
        attempts.save(state);
      }

      @Override
      public void restore(Decoder state, int version) {
        attempts.restore(state);
      }
    };
  }
}
