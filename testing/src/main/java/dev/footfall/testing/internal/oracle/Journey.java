package dev.footfall.testing.internal.oracle;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The contract's rules applied to all the events of one {@link Event#device}. Nothing is ever
 * forgotten, so no expiry can be wrong.
 */
final class Journey {
  private static final int MOST_TOUCHES = 10_000;

  final List<Event> events;
  final Logins logins;
  final List<List<Event>> sessions = new ArrayList<>();
  final List<Conversion> conversions;

  /** The events that are new touches. */
  final List<Event> touches = new ArrayList<>();

  private final Settings settings;
  private final Map<Event, Integer> positions = new HashMap<>();
  private final Map<Event, Integer> sessionNumbers = new HashMap<>();

  Journey(List<Event> ordered, Settings settings) {
    this.settings = settings;
    events = ordered;
    events.forEach(event -> positions.put(event, positions.size()));
    conversions = Orders.in(events, settings);
    logins = new Logins(events, settings);
    if (events.get(0).visitor() != null) {
      findSessions();
    }
    findTouches();
    findTriggers();
    for (Conversion conversion : conversions) {
      conversion.user = logins.ownerOf(conversion.first);
      conversion.touches = conversion.isAfterSale() ? List.of() : touchesBefore(conversion.first);
    }
  }

  /** The index in {@link #sessions} of the event's session. */
  @Nullable Integer sessionOf(Event event) {
    return sessionNumbers.get(event);
  }

  boolean isBefore(Event one, Event other) {
    return position(one) < position(other);
  }

  /** A session's first login, else the device's remembered user, else its visitor. */
  @Nullable String personOf(List<Event> session) {
    Event telling = session.stream().filter(Event::isLogin).findFirst().orElse(session.get(0));
    String user = logins.latestUserAt(telling);
    return user != null ? user : telling.visitor();
  }

  static List<Event> latestTouches(List<Event> touches) {
    return touches.subList(Math.max(0, touches.size() - MOST_TOUCHES), touches.size());
  }

  private List<Event> touchesBefore(Event at) {
    return latestTouches(
        touches.stream()
            .filter(touch -> !isBefore(at, touch))
            .filter(
                touch ->
                    settings.looksBackOneSession()
                        ? sessionOf(at) != null && Objects.equals(sessionOf(touch), sessionOf(at))
                        : at.isWithin(settings.lookback(), touch))
            .toList());
  }

  /** The first touch that a session's events name in its first three days. */
  static Touch entryOf(List<Event> session) {
    return session.stream()
        .filter(event -> event.isWithin(Duration.ofDays(3), session.get(0)))
        .map(event -> event.touch)
        .filter(touch -> !touch.equals(Touch.NONE))
        .findFirst()
        .orElse(Touch.NONE);
  }

  private int position(Event event) {
    return Objects.requireNonNull(positions.get(event));
  }

  private void findSessions() {
    Map<String, Event> lastById = new HashMap<>();
    for (Event event : events.stream().filter(Event::isInAVisit).toList()) {
      String id = settings.keepsSourceSessions() ? event.text("source_session_id") : null;
      Duration sourceSilence = event.isAdobe() ? Duration.ofHours(12) : Duration.ofDays(3);
      Duration silence = id == null ? settings.sessionGap() : sourceSilence;
      Event last = lastById.put(id == null ? "" : id, event);
      Integer number = last != null && event.isWithin(silence, last) ? sessionOf(last) : null;
      if (number == null) {
        number = sessions.size();
        sessions.add(new ArrayList<>());
      }
      sessions.get(number).add(event);
      sessionNumbers.put(event, number);
    }
  }

  private void findTouches() {
    Event lastOnSite = null;
    Event lastAppearance = null;
    for (Event event : events.stream().filter(Event::hasSomeone).toList()) {
      boolean wasJustHere = lastOnSite != null && event.isWithin(settings.sessionGap(), lastOnSite);
      event.touch = Touch.namedBy(event, wasJustHere, settings);
      if (event.isInAVisit()) {
        lastOnSite = event;
      }
      if (event.touch.equals(Touch.NONE)) {
        continue;
      }
      if (lastAppearance == null
          || !event.touch.repeats(touches.get(touches.size() - 1).touch)
          || !event.isWithin(settings.sessionGap(), lastAppearance)
          || (settings.looksBackOneSession()
              && !Objects.equals(sessionOf(event), sessionOf(lastAppearance)))) {
        touches.add(event);
        event.isNewTouch = true;
      }
      lastAppearance = event;
    }
  }

  private void findTriggers() {
    int usedUp = 0;
    for (Conversion conversion : conversions) {
      if (conversion.isAfterSale()) {
        continue;
      }
      Event at = conversion.first;
      List<Event> candidates = events.subList(usedUp, position(at));
      Event click = latest(candidates, "click", settings.clickWindow(), at);
      conversion.trigger =
          click != null ? click : latest(candidates, "impression", settings.viewWindow(), at);
      if (conversion.trigger != null) {
        usedUp = position(at);
      }
    }
  }

  private static @Nullable Event latest(List<Event> ads, String kind, Duration window, Event at) {
    return ads.stream()
        .filter(ad -> ad.is(kind) && ad.hasSomeone() && at.isWithin(window, ad))
        .reduce((earlier, later) -> later)
        .orElse(null);
  }
}
