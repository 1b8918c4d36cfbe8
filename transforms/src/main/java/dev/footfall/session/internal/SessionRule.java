package dev.footfall.session.internal;

import dev.footfall.event.Visitor;
import dev.footfall.fold.Emitter;
import dev.footfall.fold.Fold;
import dev.footfall.fold.Outlet;
import dev.footfall.fold.Rule;
import dev.footfall.mark.internal.VisitorDayRule;
import dev.footfall.session.SessionBasis;
import dev.footfall.session.Sessionize;
import dev.footfall.touch.TouchRules;
import java.util.List;

/**
 * The rule of {@link Sessionize}. Times are in microseconds.
 *
 * @param marks whether to emit marks too, for the outlet that {@link VisitorDayRule} declares
 */
public record SessionRule(
    long gap,
    SessionBasis basis,
    TouchRules touches,
    Heartbeat heartbeat,
    long orderMemory,
    boolean marks)
    implements Rule {

  /** This rule, emitting marks too. */
  public SessionRule withMarks() {
    return new SessionRule(gap, basis, touches, heartbeat, orderMemory, /* marks= */ true);
  }

  @Override
  public String name() {
    return "sessions";
  }

  @Override
  public List<Outlet<?>> outlets() {
    return List.of(Sessionize.SESSIONS);
  }

  @Override
  public int stateVersion() {
    return 2;
  }

  @Override
  public Fold start(Visitor visitor, Emitter out) {
    return new SessionFold(this, visitor, out);
  }
}
