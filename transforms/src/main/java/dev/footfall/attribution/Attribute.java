package dev.footfall.attribution;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import dev.footfall.attribution.internal.AttributionRule;
import dev.footfall.attribution.internal.ConversionCodec;
import dev.footfall.attribution.internal.CreditCodec;
import dev.footfall.attribution.internal.TouchCodec;
import dev.footfall.attribution.internal.TouchPolicy;
import dev.footfall.event.Event;
import dev.footfall.event.internal.Defaults;
import dev.footfall.event.internal.Micros;
import dev.footfall.fold.Figure;
import dev.footfall.fold.FoldKey;
import dev.footfall.fold.FoldVisitors;
import dev.footfall.fold.Folded;
import dev.footfall.fold.Outlet;
import dev.footfall.fold.Rule;
import dev.footfall.person.IdentifyPeople;
import dev.footfall.person.internal.LoginReports;
import dev.footfall.session.Sessionize;
import dev.footfall.touch.TouchKind;
import dev.footfall.touch.TouchRules;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.EnumSet;
import java.util.Set;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;

/**
 * Gathers conversions and shares each among the visitor's touches. {@code get(CONVERSIONS)} and
 * {@code get(CREDITS)} on the result give them. Takes what {@link FoldVisitors} takes; apply {@link
 * Sessionize} first to give conversions their sessions.
 */
public final class Attribute extends PTransform<PCollection<Event>, Folded> {
  /** Orders, amendments, refunds and goals. */
  public static final Outlet<Conversion> CONVERSIONS =
      new Outlet<>("conversions", ConversionCodec.INSTANCE);

  /** Each conversion's shares, under each model. */
  public static final Outlet<Credit> CREDITS = new Outlet<>("credits", CreditCodec.INSTANCE);

  /** Each touch, as it begins. */
  public static final Outlet<Touch> TOUCHES = new Outlet<>("touches", TouchCodec.INSTANCE);

  /** The {@link Figure} of the revenue that was left out as reloaded receipts. */
  public static final String RELOADED_REVENUE = "reloaded_revenue";

  /** The figure of the revenue that was left out as copies of other visitors' orders. */
  public static final String COPIED_REVENUE = "copied_revenue";

  /** The figure that counts the refunds that found no order. */
  public static final String LONE_REFUNDS = "refunds_without_order";

  /** The figure of the revenue whose last touch was on another of its person's devices. */
  public static final String CROSS_DEVICE_REVENUE = "cross_device_revenue";

  /** The figure that counts the users seen on several devices within a lookback. */
  public static final String PEOPLE_ON_SEVERAL_DEVICES = "people_on_several_devices";

  /** The figure that counts the user ids seen on over 100 devices within a lookback. */
  public static final String CROWDED_USER_IDS = "crowded_user_ids";

  private static final long serialVersionUID = 1;
  private static final long MONTH = 30 * Micros.DAY;

  private final ImmutableSet<Model> models;
  private final TouchPolicy policy;
  private final long clickWindow;
  private final long viewWindow;
  private final long refundWindow;
  private final boolean acrossDevices;

  private Attribute(
      ImmutableSet<Model> models,
      TouchPolicy policy,
      long clickWindow,
      long viewWindow,
      long refundWindow,
      boolean acrossDevices) {
    this.models = models;
    this.policy = policy;
    this.clickWindow = clickWindow;
    this.viewWindow = viewWindow;
    this.refundWindow = refundWindow;
    this.acrossDevices = acrossDevices;
  }

  /** Every model but participation, over 30 days, as in {@code analyze}; but within one device. */
  public static Attribute create() {
    return new Attribute(
        Sets.immutableEnumSet(EnumSet.complementOf(EnumSet.of(Model.PARTICIPATION))),
        new TouchPolicy(
            TouchRules.create(), Defaults.LOOKBACK, false, 7 * Micros.DAY, Defaults.SESSION_GAP),
        MONTH,
        MONTH,
        Defaults.REFUND_WINDOW,
        /* acrossDevices= */ false);
  }

  /** The models to apply. */
  public Attribute withModels(Set<Model> value) {
    return new Attribute(
        Sets.immutableEnumSet(value), policy, clickWindow, viewWindow, refundWindow, acrossDevices);
  }

  /** What counts as a touch. */
  public Attribute withTouches(Set<TouchKind> kinds) {
    return withTouchRules(policy.touches().withKinds(kinds));
  }

  /** Everything that decides what is a touch, and of which source and group. */
  public Attribute withTouchRules(TouchRules rules) {
    return with(policy.withTouches(rules));
  }

  /** How old a touch may be, at most, and still earn credit. */
  public Attribute withLookback(Duration value) {
    return with(policy.withLookback(Micros.of(value, "lookback"), /* sameSession= */ false));
  }

  /** Credits only the touches of the conversion's own session. */
  public Attribute withSessionLookback() {
    return with(policy.withLookback(MONTH, /* sameSession= */ true));
  }

  /** The half-life of {@link Model#TIME_DECAY}; 7 days by default. */
  public Attribute withHalfLife(Duration value) {
    long halfLife = Micros.of(value, "half-life");
    checkArgument(halfLife > 0, "half-life must be above 0, not %s", value);
    return with(policy.withHalfLife(halfLife));
  }

  /** The time that an order's rows may span, and within which a touch's repeat is not new. */
  public Attribute withSessionGap(Duration value) {
    return with(policy.withGap(Micros.of(value, "session gap")));
  }

  /** How long an ad click can trigger a conversion; 30 days by default. */
  public Attribute withClickWindow(Duration value) {
    return new Attribute(
        models, policy, Micros.of(value, "click window"), viewWindow, refundWindow, acrossDevices);
  }

  /** How long an ad impression can trigger a conversion; 30 days by default. */
  public Attribute withViewWindow(Duration value) {
    return new Attribute(
        models, policy, clickWindow, Micros.of(value, "view window"), refundWindow, acrossDevices);
  }

  /** How long after an order a later row amends or refunds it; 90 days by default. */
  public Attribute withRefundWindow(Duration value) {
    return new Attribute(
        models, policy, clickWindow, viewWindow, Micros.of(value, "refund window"), acrossDevices);
  }

  /**
   * Shares a signed-in user's conversions among the touches on all that user's devices. Apply
   * {@link IdentifyPeople} first. As rules, this needs both {@link #rule} and {@link #personRule}.
   */
  public Attribute acrossDevices() {
    return new Attribute(
        models, policy, clickWindow, viewWindow, refundWindow, /* acrossDevices= */ true);
  }

  /** The same work as a rule, to share one shuffle with others. */
  public Rule rule() {
    return visitorRule();
  }

  /** The rest of the work across devices, for a stage by {@link FoldKey#PERSON}. */
  public Rule personRule() {
    return visitorRule().byPerson();
  }

  private AttributionRule visitorRule() {
    return new AttributionRule(
        models.asList(), policy, clickWindow, viewWindow, refundWindow, acrossDevices);
  }

  @Override
  public Folded expand(PCollection<Event> events) {
    if (!acrossDevices) {
      return events.apply("Fold", FoldVisitors.of(rule()));
    }
    Rule logins =
        IdentifyPeople.create()
            .withSessionGap(Duration.of(policy.gap(), ChronoUnit.MICROS))
            .withMemory(Duration.of(policy.lookback(), ChronoUnit.MICROS))
            .rule();
    return events.apply(
        "Fold", FoldVisitors.of(new LoginReports(logins), rule()).thenByPerson(personRule()));
  }

  private Attribute with(TouchPolicy changed) {
    return new Attribute(models, changed, clickWindow, viewWindow, refundWindow, acrossDevices);
  }
}
