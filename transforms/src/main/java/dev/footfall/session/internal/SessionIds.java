package dev.footfall.session.internal;

import dev.footfall.codec.Encoder;
import dev.footfall.codec.internal.Hashes;
import dev.footfall.event.Event;
import dev.footfall.event.VisitPosition;
import dev.footfall.event.internal.Micros;
import org.jspecify.annotations.Nullable;

/** Names sessions, by what is the same in every run. */
public final class SessionIds {
  private SessionIds() {}

  /**
   * The id of the session that begins with an event. An Adobe visit is named by its own start where
   * that is believable, so that any one of its hits can name it too. Its hits after a silence of
   * over 12 hours are too far from that start, and so make another session with another id.
   */
  public static String of(Event first, @Nullable String sourceSessionId) {
    long anchor = first.timeMicros();
    VisitPosition position = sourceSessionId == null ? null : first.visitPosition();
    if (position != null) {
      long sinceStart = Math.floorDiv(anchor, Micros.SECOND) - position.visitStart();
      if (sinceStart >= -3_600 && sinceStart < 11 * 3_600) {
        anchor = position.visitStart() * Micros.SECOND;
      }
    }
    Encoder parts = new Encoder();
    parts.writeString(first.account());
    parts.writeString(first.visitorId());
    parts.writeString(sourceSessionId);
    parts.writeFixedLong(anchor);
    return Hashes.id(parts);
  }
}
