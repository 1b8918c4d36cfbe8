package dev.footfall.order.internal;

import dev.footfall.event.Visitor;
import dev.footfall.fold.Emitter;
import dev.footfall.fold.Figure;
import dev.footfall.fold.Fold;
import dev.footfall.fold.Outlet;
import dev.footfall.fold.Rule;
import dev.footfall.order.MatchOrders;
import java.util.List;

/** The rule of {@link MatchOrders}. Times are in microseconds. */
public record MatchRule(long gap, long refundWindow) implements Rule {
  @Override
  public String name() {
    return "orders";
  }

  @Override
  public List<Outlet<?>> outlets() {
    return List.of(Figure.OUTLET);
  }

  @Override
  public Fold start(Visitor order, Emitter out) {
    return new MatchFold(gap, Math.max(gap, refundWindow), order, out);
  }
}
