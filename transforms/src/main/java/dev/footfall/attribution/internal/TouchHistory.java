package dev.footfall.attribution.internal;

import com.google.common.primitives.Longs;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.Erasure;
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

/** One visitor's or person's touches that could still earn credit, oldest first. */
final class TouchHistory {
  static final int MOST_TOUCHES = 10_000;

  /** No session outlives a silence this long, unless the gap is longer. */
  private static final long LONGEST_SESSION_SILENCE = 3 * Micros.DAY;

  /** Far below what a double can add to 1, and above where arithmetic turns slow. */
  private static final double NEGLIGIBLE = 1e-290;

  private static final long NEVER = Long.MIN_VALUE;

  private final TouchPolicy policy;
  private final long linger;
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

  /**
   * An empty history.
   *
   * @param linger how long past the lookback a touch is kept, for a login that may yet claim it
   */
  TouchHistory(TouchPolicy policy, long linger) {
    this.policy = policy;
    this.linger = linger;
  }

  /** Takes an event, after {@link #advanceTo} its time. It gives the new touch, if it is one. */
  Tags add(Event event) {
    Tags source = policy.touches().tagsOf(event, onSiteUntil != NEVER);
    lastActivity = event.timeMicros();
    if (event.kind().isOnSite()) {
      onSiteUntil = event.timeMicros() + policy.gap();
    }
    if (source.isNone() || (event.mayBeCarried() && isLastTouch(source, event.timeMicros()))) {
      return Tags.NONE;
    }
    String session = policy.sameSession() ? event.sessionId() : null;
    latestSeen = event.timeMicros();
    // A later page may repeat the landing page's tags, but not the referrer that completed them.
    if (source.isPartOf(latest) && Objects.equals(session, latestSession)) {
      return Tags.NONE;
    }
    append(event.timeMicros(), source, session, null);
    latest = source;
    latestSession = session;
    return source;
  }

  private boolean isLastTouch(Tags source, long now) {
    Touch last = touches.peekLast();
    return last != null && !isTooOld(last, now) && source.isPartOf(last.tags());
  }

  private boolean isTooOld(Touch touch, long now) {
    return !policy.sameSession() && touch.time() + policy.lookback() < now;
  }

  /** Takes a touch from one of a person's devices. A login may bring one that is not the latest. */
  void insert(long time, Tags source, @Nullable String session, @Nullable String device, long now) {
    Deque<Touch> later = new ArrayDeque<>(0);
    while (!touches.isEmpty() && touches.getLast().time() > time) {
      later.addFirst(release(touches.removeLast()));
    }
    append(time, source, session, device);
    later.forEach(this::appendAgain);
    lastActivity = now;
  }

  /** Oldest first. */
  Iterable<Touch> touches() {
    return touches;
  }

  /** Whether the latest touch is known to have been on another device than this one. */
  boolean endsOnAnotherDeviceThan(@Nullable String device) {
    Touch last = touches.peekLast();
    return !policy.sameSession()
        && last != null
        && last.device() != null
        && device != null
        && !device.equals(last.device());
  }

  void erase(Erasure erased) {
    List<Touch> kept = touches.stream().filter(each -> !erased.hasVisitor(each.device())).toList();
    touches.clear();
    tallies.clear();
    kept.forEach(this::appendAgain);
  }

  private void appendAgain(Touch touch) {
    append(touch.time(), touch.tags(), touch.session(), touch.device());
  }

  private void append(long time, Tags source, @Nullable String session, @Nullable String device) {
    long sincePrevious = touches.isEmpty() ? 0 : time - touches.getLast().time();
    double decay = StrictMath.pow(0.5, (double) sincePrevious / policy.halfLife());
    Tally tally = tallies.computeIfAbsent(source, Tally::new);
    tally.held++;
    touches.addLast(new Touch(time, tally, session, device, decay));
    if (touches.size() > MOST_TOUCHES) {
      dropOldest();
    }
  }

  /** The journey of a conversion at this moment. */
  Journey journey(@Nullable String sessionId, long now) {
    List<Tally> seen = new ArrayList<>();
    Tally first = null;
    double weight = 1;
    for (Iterator<Touch> back = touches.descendingIterator(); back.hasNext(); ) {
      Touch touch = back.next();
      if (isTooOld(touch, now)) {
        break;
      }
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
        ? lastActivity
            + (holdsAPersons()
                ? policy.lookback()
                : Math.max(policy.gap(), LONGEST_SESSION_SILENCE))
        : touches.getFirst().time() + policy.lookback() + linger;
  }

  /** A person's history does not see the events that keep a session alive. */
  private boolean holdsAPersons() {
    return touches.getFirst().device() != null;
  }

  private void dropOldest() {
    release(touches.removeFirst());
  }

  @CanIgnoreReturnValue
  private Touch release(Touch removed) {
    if (--removed.tally().held == 0) {
      tallies.remove(removed.tags());
    }
    return removed;
  }

  void save(Encoder out) {
    out.writeList(
        touches,
        touch -> {
          out.writeLong(touch.time());
          touch.tally().source.encode(out);
          out.writeString(touch.session());
          out.writeString(touch.device());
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
      append(
          in.readLong(),
          Tags.decode(in, version),
          in.readNullableString(),
          version == 1 ? null : in.readNullableString());
    }
    latest = Tags.decode(in, version);
    latestSession = in.readNullableString();
    latestSeen = in.readLong();
    lastActivity = in.readLong();
    onSiteUntil = version > 1 && in.readBoolean() ? in.readLong() : NEVER;
  }

  /** The decay is worked out once, so that a journey costs a multiplication a touch. */
  record Touch(
      long time,
      Tally tally,
      @Nullable String session,
      @Nullable String device,
      double decayOfPrevious) {
    Tags tags() {
      return tally.source;
    }
  }

  /** Shared by a source's touches, so that a journey is summed with no look-ups. */
  static final class Tally {
    final Tags source;
    int held;
    int touches;
    double decayed;

    Tally(Tags source) {
      this.source = source;
    }
  }
}
