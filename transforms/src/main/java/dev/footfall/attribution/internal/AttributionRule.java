package dev.footfall.attribution.internal;

import dev.footfall.attribution.Attribute;
import dev.footfall.attribution.Model;
import dev.footfall.event.Visitor;
import dev.footfall.fold.Emitter;
import dev.footfall.fold.Figure;
import dev.footfall.fold.Fold;
import dev.footfall.fold.FoldKey;
import dev.footfall.fold.Outlet;
import dev.footfall.fold.Rule;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;

/**
 * The rule of {@link Attribute}. Times are in microseconds.
 *
 * @param acrossDevices whether a signed-in user's conversions are left to the stage by person
 */
public record AttributionRule(
    List<Model> models,
    TouchPolicy policy,
    long clickWindow,
    long viewWindow,
    long refundWindow,
    boolean acrossDevices)
    implements Rule {
  @Override
  public String name() {
    return "credit";
  }

  @Override
  public List<Outlet<?>> outlets() {
    return List.of(
        Attribute.CONVERSIONS,
        Attribute.CREDITS,
        Attribute.TOUCHES,
        Figure.OUTLET,
        FoldKey.TO_PERSON);
  }

  @Override
  public Duration delay() {
    return acrossDevices ? Duration.of(policy.gap(), ChronoUnit.MICROS) : Duration.ZERO;
  }

  @Override
  public int stateVersion() {
    return 2;
  }

  @Override
  public Fold start(Visitor visitor, Emitter out) {
    return new AttributionFold(this, visitor, out);
  }

  /** The second half, which credits what this rule hands on. */
  public Rule byPerson() {
    return new ByPerson(this);
  }

  /** How long any touch or ad can still matter. */
  long longestWindow() {
    return Math.max(policy.lookback(), Math.max(clickWindow, viewWindow));
  }

  /** How long an order's credit must be remembered: an amendment closes a gap after it begins. */
  long orderMemory() {
    return Math.max(policy.gap(), refundWindow) + policy.gap() + 1;
  }

  private record ByPerson(AttributionRule rule) implements Rule {
    @Override
    public String name() {
      return "people";
    }

    @Override
    public List<Outlet<?>> outlets() {
      return List.of(Attribute.CONVERSIONS, Attribute.CREDITS, Figure.OUTLET);
    }

    @Override
    public int stateVersion() {
      return rule.stateVersion();
    }

    @Override
    public Fold start(Visitor person, Emitter out) {
      return new PersonFold(rule, person, out);
    }
  }
}
