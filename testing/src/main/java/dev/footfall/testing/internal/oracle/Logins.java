package dev.footfall.testing.internal.oracle;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Says which user each event of one device belongs to. */
final class Logins {
  /** The logins at which the device's user changes. */
  final List<Event> changes = new ArrayList<>();

  private final Settings settings;
  private final Map<Event, Event> latestBefore = new HashMap<>();
  private final Map<Event, Event> firstAfter = new HashMap<>();

  Logins(List<Event> events, Settings settings) {
    this.settings = settings;
    Event latest = null;
    Event seen = null;
    List<Event> sinceLogin = new ArrayList<>();
    for (Event event : events) {
      if (seen != null && !event.isWithin(settings.loginMemory(), seen)) {
        latest = null;
      }
      latestBefore.put(event, latest);
      if (event.isLogin()) {
        if (!Objects.equals(event.user(), userOf(latest))) {
          changes.add(event);
        }
        latest = event;
        sinceLogin.forEach(earlier -> firstAfter.put(earlier, event));
        sinceLogin.clear();
      }
      sinceLogin.add(event);
      seen = event.isFromItsVisitor() ? event : seen;
    }
  }

  /** The user that the event carries, or else the device's latest while that is remembered. */
  @Nullable String latestUserAt(Event event) {
    return event.user() != null ? event.user() : userOf(latestBefore.get(event));
  }

  /** The event's own user, or that of a login within a gap before it, after it, or long before. */
  @Nullable String ownerOf(Event event) {
    Event before = latestBefore.get(event);
    Event after = firstAfter.get(event);
    if (event.user() != null) {
      return event.user();
    } else if (before != null && event.isWithin(settings.sessionGap(), before)) {
      return before.user();
    } else if (after != null && after.isWithin(settings.sessionGap(), event)) {
      return after.user();
    }
    return userOf(before);
  }

  @Nullable Event firstAfter(Event event) {
    return firstAfter.get(event);
  }

  private static @Nullable String userOf(@Nullable Event login) {
    return login == null ? null : login.user();
  }
}
