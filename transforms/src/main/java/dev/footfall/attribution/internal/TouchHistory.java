package dev.footfall.attribution.internal;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.Event;
import dev.footfall.event.internal.Micros;
import dev.footfall.fold.Fold;
import dev.footfall.touch.internal.TouchSource;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One visitor's touches that could still earn credit, oldest first. */
final class TouchHistory {
  static final int MOST_TOUCHES = 10_000;

  /** No session outlives a silence this long, unless the gap is longer. */
  private static final long LONGEST_SESSION_SILENCE = 3 * Micros.DAY;

  /** Far below what a double can add to 1, and above where arithmetic turns slow. */
  private static final double NEGLIGIBLE = 1e-290;

  private final TouchPolicy policy;
  private final Deque<Touch> touches = new ArrayDeque<>(2);
  private final Map<TouchSource, Tally> tallies = new HashMap<>();

  // The latest touch, for as long as its repeat would not be a new one.
  private TouchSource latest = TouchSource.NONE;
  private @Nullable String latestSession;
  private long latestSeen;

  /** Of any event; it tells when sessions must be over. */
  private long lastActivity;

  TouchHistory(TouchPolicy policy) {
    this.policy = policy;
  }

  /** Takes any event, after {@link #advanceTo} its time. */
  void add(Event event, TouchSource source) {
    lastActivity = event.timeMicros();
    if (source.isNone() || (event.mayBeCarried() && isLastTouch(source))) {
      return;
    }
    String session = policy.sameSession() ? event.sessionId() : null;
    if (!source.equals(latest) || !Objects.equals(session, latestSession)) {
      append(event.timeMicros(), source, session);
    }
    latest = source;
    latestSession = session;
    latestSeen = event.timeMicros();
  }

  private boolean isLastTouch(TouchSource source) {
    return !touches.isEmpty() && touches.getLast().tally().source.equals(source);
  }

  private void append(long time, TouchSource source, @Nullable String session) {
    long sincePrevious = touches.isEmpty() ? 0 : time - touches.getLast().time();
    double decay = StrictMath.pow(0.5, (double) sincePrevious / policy.halfLife());
    Tally tally = tallies.computeIfAbsent(source, Tally::new);
    tally.held++;
    touches.addLast(new Touch(time, tally, session, decay));
    if (touches.size() > MOST_TOUCHES) {
      dropOldest();
    }
  }

  /** The journey of a conversion at this moment. */
  Journey journey(@Nullable String sessionId) {
    List<Tally> seen = new ArrayList<>();
    Tally first = null;
    double weight = 1;
    for (Iterator<Touch> back = touches.descendingIterator(); back.hasNext(); ) {
      Touch touch = back.next();
      if (!policy.sameSession() || (sessionId != null && sessionId.equals(touch.session()))) {
        first = touch.tally();
        if (first.touches++ == 0) {
          seen.add(first);
        }
        first.decayed += weight;
      }
      if (first != null) {
        weight = weight < NEGLIGIBLE ? 0 : weight * touch.decayOfPrevious();
      }
    }
    List<Journey.Stop> stops = new ArrayList<>();
    for (Tally tally : seen) {
      stops.add(
          new Journey.Stop(
              tally.source, tally.touches, tally == first, stops.isEmpty(), tally.decayed));
      tally.touches = 0;
      tally.decayed = 0;
    }
    return new Journey(stops);
  }

  void advanceTo(long time) {
    while (oldestExpiry() < time) {
      dropOldest();
    }
    if (latestSeen + policy.gap() < time) {
      latest = TouchSource.NONE;
      latestSession = null;
    }
  }

  long deadline() {
    return Math.min(
        touches.isEmpty() ? Fold.END : oldestExpiry() + 1,
        latest.isNone() ? Fold.END : latestSeen + policy.gap() + 1);
  }

  private long oldestExpiry() {
    if (touches.isEmpty()) {
      return Fold.END;
    }
    return policy.sameSession()
        ? lastActivity + Math.max(policy.gap(), LONGEST_SESSION_SILENCE)
        : touches.getFirst().time() + policy.lookback();
  }

  private void dropOldest() {
    Tally tally = touches.removeFirst().tally();
    if (--tally.held == 0) {
      tallies.remove(tally.source);
    }
  }

  void save(Encoder out) {
    out.writeList(
        touches,
        touch -> {
          out.writeLong(touch.time());
          touch.tally().source.encode(out);
          out.writeString(touch.session());
        });
    latest.encode(out);
    out.writeString(latestSession);
    out.writeLong(latest.isNone() ? 0 : latestSeen);
    out.writeLong(policy.sameSession() ? lastActivity : 0);
  }

  void restore(Decoder in) {
    for (int left = in.readInt(); left > 0; left--) {
      append(in.readLong(), TouchSource.decode(in), in.readNullableString());
    }
    latest = TouchSource.decode(in);
    latestSession = in.readNullableString();
    latestSeen = in.readLong();
    lastActivity = in.readLong();
  }

  /** The decay is worked out once, so that a journey costs a multiplication a touch. */
  private record Touch(long time, Tally tally, @Nullable String session, double decayOfPrevious) {}

  /** Shared by a source's touches, so that a journey is summed with no look-ups. */
  private static final class Tally {
    final TouchSource source;
    int held;
    int touches;
    double decayed;

    Tally(TouchSource source) {
      this.source = source;
    }
  }
}
