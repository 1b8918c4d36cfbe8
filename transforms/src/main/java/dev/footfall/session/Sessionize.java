package dev.footfall.session;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import dev.footfall.event.Event;
import dev.footfall.event.internal.Defaults;
import dev.footfall.event.internal.Micros;
import dev.footfall.fold.FoldVisitors;
import dev.footfall.fold.Folded;
import dev.footfall.fold.Outlet;
import dev.footfall.fold.Rule;
import dev.footfall.session.internal.Heartbeat;
import dev.footfall.session.internal.SessionCodec;
import dev.footfall.session.internal.SessionRule;
import dev.footfall.touch.TouchKind;
import dev.footfall.touch.TouchRules;
import java.time.Duration;
import java.util.Set;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;

/**
 * Groups each visitor's site events into sessions. {@code get(SESSIONS)} on the result gives the
 * sessions, and {@code events()} gives every event, with its session id if it is in one. Takes what
 * {@link FoldVisitors} takes.
 */
public final class Sessionize extends PTransform<PCollection<Event>, Folded> {
  /** The finished sessions. */
  public static final Outlet<Session> SESSIONS = new Outlet<>("sessions", SessionCodec.INSTANCE);

  private static final long serialVersionUID = 1;

  private final long gap;
  private final SessionBasis basis;
  private final TouchRules touches;
  private final Heartbeat heartbeat;
  private final long orderMemory;

  private Sessionize(
      long gap, SessionBasis basis, TouchRules touches, Heartbeat heartbeat, long orderMemory) {
    this.heartbeat = heartbeat;
    this.gap = gap;
    this.basis = basis;
    this.touches = touches;
    this.orderMemory = orderMemory;
  }

  /** By the source's sessions or else a gap of 30 minutes, as {@code analyze} does by default. */
  public static Sessionize create() {
    return new Sessionize(
        Defaults.SESSION_GAP,
        SessionBasis.SOURCE,
        TouchRules.create(),
        Heartbeat.USUAL,
        Defaults.REFUND_WINDOW);
  }

  /** The longest silence within a session, and the time that an order's rows may span. */
  public Sessionize withGap(Duration value) {
    return new Sessionize(Micros.of(value, "gap"), basis, touches, heartbeat, orderMemory);
  }

  /** Whether the source's own sessions are kept. */
  public Sessionize withBasis(SessionBasis value) {
    return new Sessionize(gap, requireNonNull(value), touches, heartbeat, orderMemory);
  }

  /** What can give a session its campaign. */
  public Sessionize withTouches(Set<TouchKind> kinds) {
    return withTouchRules(touches.withKinds(kinds));
  }

  /** Everything that decides a session's campaign, channel, source and group. */
  public Sessionize withTouchRules(TouchRules rules) {
    return new Sessionize(gap, basis, requireNonNull(rules), heartbeat, orderMemory);
  }

  /** How long an order can be reloaded, amended or refunded: attribution's refund window. */
  public Sessionize withOrderMemory(Duration value) {
    return new Sessionize(gap, basis, touches, heartbeat, Micros.of(value, "order memory"));
  }

  /** For engaged time: how often the tracker pings (10 seconds), and how soon after a view (5). */
  public Sessionize withPings(Duration interval, Duration first) {
    Heartbeat pings = new Heartbeat(Micros.of(interval, "interval"), Micros.of(first, "first"));
    checkArgument(pings.interval() > 0, "interval must be above 0, and is %s", interval);
    return new Sessionize(gap, basis, touches, pings, orderMemory);
  }

  /** The same work as a rule, to share one shuffle with others. */
  public Rule rule() {
    return new SessionRule(gap, basis, touches, heartbeat, orderMemory, /* marks= */ false);
  }

  @Override
  public Folded expand(PCollection<Event> events) {
    return events.apply("Fold", FoldVisitors.of(rule()));
  }
}
