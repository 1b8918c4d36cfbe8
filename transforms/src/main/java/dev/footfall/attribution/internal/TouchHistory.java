package dev.footfall.attribution.internal;

import com.google.common.primitives.Longs;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.Event;
import dev.footfall.event.internal.Micros;
import dev.footfall.fold.Fold;
import dev.footfall.touch.Tags;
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

  private static final long NEVER = Long.MIN_VALUE;

  private final TouchPolicy policy;
  private final Deque<Touch> touches = new ArrayDeque<>(2);
  private final Map<Tags, Tally> tallies = new HashMap<>();

  // The latest touch, for as long as its repeat would not be a new one.
  private Tags latest = Tags.NONE;
  private @Nullable String latestSession;
  private long latestSeen;

  /** Of any event; it tells when sessions must be over. */
  private long lastActivity;

  /** Until then, an arrival from an unlisted site is only the visitor's coming back. */
  private long onSiteUntil = NEVER;

  TouchHistory(TouchPolicy policy) {
    this.policy = policy;
  }

  /** Takes an event, after {@link #advanceTo} its time. It gives the new touch, if it is one. */
  Tags add(Event event) {
    Tags source = policy.touches().tagsOf(event, onSiteUntil != NEVER);
    lastActivity = event.timeMicros();
    if (event.kind().isOnSite()) {
      onSiteUntil = event.timeMicros() + policy.gap();
    }
    if (source.isNone() || (event.mayBeCarried() && isLastTouch(source))) {
      return Tags.NONE;
    }
    String session = policy.sameSession() ? event.sessionId() : null;
    latestSeen = event.timeMicros();
    // A later page may repeat the landing page's tags, but not the referrer that completed them.
    if (source.isPartOf(latest) && Objects.equals(session, latestSession)) {
      return Tags.NONE;
    }
    append(event.timeMicros(), source, session);
    latest = source;
    latestSession = session;
    return source;
  }

  private boolean isLastTouch(Tags source) {
    return !touches.isEmpty() && source.isPartOf(touches.getLast().tally().source);
  }

  private void append(long time, Tags source, @Nullable String session) {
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
    if (onSiteUntil < time) {
      onSiteUntil = NEVER;
    }
    if (latestSeen + policy.gap() < time) {
      latest = Tags.NONE;
      latestSession = null;
    }
  }

  long deadline() {
    return Longs.min(
        onSiteUntil == NEVER ? Fold.END : onSiteUntil + 1,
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
    out.writeBoolean(onSiteUntil != NEVER);
    if (onSiteUntil != NEVER) {
      out.writeLong(onSiteUntil);
    }
  }

  void restore(Decoder in, int version) {
    for (int left = in.readInt(); left > 0; left--) {
      append(in.readLong(), Tags.decode(in, version), in.readNullableString());
    }
    latest = Tags.decode(in, version);
    latestSession = in.readNullableString();
    latestSeen = in.readLong();
    lastActivity = in.readLong();
    onSiteUntil = version > 1 && in.readBoolean() ? in.readLong() : NEVER;
  }

  /** The decay is worked out once, so that a journey costs a multiplication a touch. */
  private record Touch(long time, Tally tally, @Nullable String session, double decayOfPrevious) {}

  /** Shared by a source's touches, so that a journey is summed with no look-ups. */
  private static final class Tally {
    final Tags source;
    int held;
    int touches;
    double decayed;

    Tally(Tags source) {
      this.source = source;
    }
  }
}
