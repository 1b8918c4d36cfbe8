package dev.footfall.mark.internal;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.Event;
import dev.footfall.event.Visitor;
import dev.footfall.event.internal.Micros;
import dev.footfall.fold.Emitter;
import dev.footfall.fold.Fold;
import dev.footfall.fold.Outlet;
import dev.footfall.fold.Rule;
import java.util.List;

/**
 * Marks each visitor's first site event of each day, which makes daily visitors exact. A refund is
 * in no session, but its buyer counts here.
 */
public record VisitorDayRule() implements Rule {
  @Override
  public String name() {
    return "days";
  }

  @Override
  public List<Outlet<?>> outlets() {
    return List.of(Mark.OUTLET);
  }

  @Override
  public Fold start(Visitor visitor, Emitter out) {
    RecentDays days = new RecentDays();
    return new Fold() {
      @Override
      public void add(Event event) {
        if (visitor.known() && event.kind().isOnSite() && days.add(event)) {
          out.emit(
              Mark.OUTLET, new Mark(Mark.Kind.VISITOR, visitor, Micros.day(event.localMicros())));
        }
        out.pass(event);
      }

      @Override
      public void advanceTo(long time) {
        days.advanceTo(time);
      }

      @Override
      public long deadline() {
        return days.deadline();
      }

      @Override
      public void save(Encoder state) {
        days.save(state);
      }

      @Override
      public void restore(Decoder state, int version) {
        days.restore(state);
      }
    };
  }
}
