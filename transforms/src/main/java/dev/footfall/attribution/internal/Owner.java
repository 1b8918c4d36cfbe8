package dev.footfall.attribution.internal;

import dev.footfall.event.Event;
import dev.footfall.event.KnownUser;
import org.jspecify.annotations.Nullable;

/**
 * Whose an event is, as far as is known. Unless that is sure, a login within a gap overrules it.
 */
final class Owner {
  @Nullable String userId;
  boolean isSure;

  Owner(@Nullable String userId, boolean isSure) {
    this.userId = userId;
    this.isSure = isSure;
  }

  static Owner of(Event event) {
    KnownUser known = event.knownUser();
    return new Owner(
        event.latestUserId(), event.userId() != null || (known != null && known.isRecent()));
  }
}
