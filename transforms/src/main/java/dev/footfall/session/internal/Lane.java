package dev.footfall.session.internal;

import static java.util.Objects.requireNonNull;

import dev.footfall.fold.Fold;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Open sessions that share a timeout. The longest silent comes first, so it expires first. */
final class Lane {
  private final long timeout;

  /** Kept apart from the map, because it is nearly always the only one, or the one wanted. */
  private @Nullable OpenSession latest;

  private @Nullable Map<@Nullable String, OpenSession> earlier;

  Lane(long timeout) {
    this.timeout = timeout;
  }

  /** The open session with a source id, if there is one, which becomes the latest. */
  @Nullable OpenSession touch(@Nullable String sourceId) {
    if (latest != null && Objects.equals(latest.sourceId, sourceId)) {
      return latest;
    }
    OpenSession found = earlier == null ? null : earlier.remove(sourceId);
    if (found != null) {
      add(found);
    }
    return found;
  }

  void add(OpenSession session) {
    if (latest != null) {
      if (earlier == null) {
        earlier = new LinkedHashMap<>();
      }
      earlier.put(latest.sourceId, latest);
    }
    latest = session;
  }

  /** Whether any of them has had an event at or after a time. */
  boolean wasActiveSince(long time) {
    return latest != null && latest.end >= time;
  }

  int size() {
    return (latest == null ? 0 : 1) + (earlier == null ? 0 : earlier.size());
  }

  /** The latest time at which an event could join the longest silent session. */
  long lastChance() {
    return latest == null ? Fold.END : oldest().end + timeout;
  }

  OpenSession removeOldest() {
    OpenSession oldest = oldest();
    if (earlier == null || earlier.remove(oldest.sourceId) == null) {
      latest = null;
    }
    return oldest;
  }

  List<OpenSession> sessions() {
    List<OpenSession> all = new ArrayList<>(earlier == null ? List.of() : earlier.values());
    if (latest != null) {
      all.add(latest);
    }
    return all;
  }

  private OpenSession oldest() {
    return earlier == null || earlier.isEmpty()
        ? requireNonNull(latest)
        : earlier.values().iterator().next();
  }
}
