package dev.footfall.retention.internal;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.Event;
import dev.footfall.event.EventFilter;
import dev.footfall.event.Visitor;
import dev.footfall.fold.Emitter;
import dev.footfall.fold.Fold;
import dev.footfall.fold.Outlet;
import dev.footfall.fold.Rule;
import dev.footfall.retention.CalendarPeriod;
import dev.footfall.retention.Cohorts;
import dev.footfall.retention.Retention;
import dev.footfall.retention.Return;
import dev.footfall.trail.internal.Moment;
import java.util.List;
import java.util.function.Consumer;

/**
 * The rule of {@link Retention}.
 *
 * @param memory in microseconds
 */
public record RetentionRule(
    CalendarPeriod period, Cohorts cohorts, EventFilter activity, long memory) implements Rule {
  @Override
  public String name() {
    return "retention";
  }

  @Override
  public List<Outlet<?>> outlets() {
    return List.of(Retention.RETURNS);
  }

  /** Gives the returns of a whole trail. */
  public void returns(String account, String person, List<Moment> trail, Consumer<Return> out) {
    trail.forEach(membershipsOf(account, person, out)::add);
  }

  private Memberships membershipsOf(String account, String person, Consumer<Return> out) {
    return new Memberships(
        period,
        cohorts,
        (label, cohort, later) ->
            out.accept(new Return(account, person, period.firstDayOf(cohort), later)));
  }

  @Override
  public Fold start(Visitor visitor, Emitter out) {
    Memberships memberships =
        membershipsOf(
            visitor.account(), visitor.key(), found -> out.emit(Retention.RETURNS, found));
    return new Fold() {
      private long lastActive;

      @Override
      public void add(Event event) {
        advanceTo(event.timeMicros());
        Moment moment = Moment.of(event, List.of(activity));
        if (visitor.known() && moment.matches() != 0) {
          memberships.add(moment);
          lastActive = moment.time();
        }
        out.pass(event);
      }

      @Override
      public void advanceTo(long time) {
        if (time >= deadline()) {
          memberships.clear();
        }
      }

      @Override
      public long deadline() {
        return memberships.isEmpty() ? END : lastActive + memory + 1;
      }

      @Override
      public void save(Encoder state) {
        state.writeLong(lastActive);
        memberships.save(state);
      }

      @Override
      public void restore(Decoder state, int version) {
        lastActive = state.readLong();
        memberships.restore(state);
      }
    };
  }
}
