package dev.footfall.person;

import dev.footfall.event.Event;
import dev.footfall.event.internal.Defaults;
import dev.footfall.event.internal.Micros;
import dev.footfall.fold.FoldVisitors;
import dev.footfall.fold.Folded;
import dev.footfall.fold.Outlet;
import dev.footfall.fold.Rule;
import dev.footfall.person.internal.IdentityCodec;
import dev.footfall.person.internal.LoginRule;
import java.time.Duration;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;

/**
 * Remembers who is signed in on each device, and gives its later events their {@link
 * Event#knownUser}. Sessions and attribution, applied afterwards, name their people by that. Takes
 * what {@link FoldVisitors} takes.
 */
public final class IdentifyPeople extends PTransform<PCollection<Event>, Folded> {
  /** Each change of a device's user. */
  public static final Outlet<Identity> IDENTITIES =
      new Outlet<>("identities", IdentityCodec.INSTANCE);

  private static final long serialVersionUID = 1;

  private final long gap;
  private final long memory;

  private IdentifyPeople(long gap, long memory) {
    this.gap = gap;
    this.memory = memory;
  }

  /** With the defaults of {@code analyze}. */
  public static IdentifyPeople create() {
    return new IdentifyPeople(Defaults.SESSION_GAP, Defaults.LOOKBACK);
  }

  /** How long after a login an event is surely that user's. */
  public IdentifyPeople withSessionGap(Duration value) {
    return new IdentifyPeople(Micros.of(value, "session gap"), memory);
  }

  /** How long a device may go unseen and still have its user: attribution's lookback. */
  public IdentifyPeople withMemory(Duration value) {
    return new IdentifyPeople(gap, Micros.of(value, "memory"));
  }

  /** The same work as a rule, to share one shuffle with others. */
  public Rule rule() {
    return new LoginRule(gap, Math.max(gap, memory));
  }

  @Override
  public Folded expand(PCollection<Event> events) {
    return events.apply("Fold", FoldVisitors.of(rule()));
  }
}
