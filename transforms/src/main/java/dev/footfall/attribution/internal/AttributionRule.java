package dev.footfall.attribution.internal;

import dev.footfall.attribution.Attribute;
import dev.footfall.attribution.Model;
import dev.footfall.event.Visitor;
import dev.footfall.fold.Emitter;
import dev.footfall.fold.Fold;
import dev.footfall.fold.Outlet;
import dev.footfall.fold.Rule;
import java.util.List;

/** The rule of {@link Attribute}. Times are in microseconds. */
public record AttributionRule(
    List<Model> models, TouchPolicy policy, long clickWindow, long viewWindow, long refundWindow)
    implements Rule {

  @Override
  public List<Outlet<?>> outlets() {
    return List.of(Attribute.CONVERSIONS, Attribute.CREDITS, Attribute.TOUCHES);
  }

  @Override
  public int stateVersion() {
    return 2;
  }

  @Override
  public Fold start(Visitor visitor, Emitter out) {
    return new AttributionFold(this, visitor, out);
  }
}
