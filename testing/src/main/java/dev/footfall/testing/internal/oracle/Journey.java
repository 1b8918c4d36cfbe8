package dev.footfall.testing.internal.oracle;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The contract's rules applied to all the events of one visitor, or to an account's events that
 * have none. Nothing is ever forgotten, so no expiry can be wrong.
 */
final class Journey {
  private static final int MOST_TOUCHES = 10_000;

  final List<Event> events = new ArrayList<>();
  final List<List<Event>> sessions = new ArrayList<>();
  final List<Conversion> conversions;

  /** The events that are new touches. */
  final List<Event> touches = new ArrayList<>();

  private final Settings settings;
  private final Map<Event, Integer> positions = new HashMap<>();
  private final Map<Event, Integer> sessionNumbers = new HashMap<>();

  Journey(List<Event> unordered, Settings settings) {
    this.settings = settings;
    dropDuplicates(unordered.stream().sorted(Event.ORDER).toList());
    conversions = Orders.in(events, settings);
    if (events.get(0).visitor() != null) {
      findSessions();
      findTouches();
      findTriggers();
    }
  }

  /** The index in {@link #sessions} of the event's session. */
  @Nullable Integer sessionOf(Event event) {
    return sessionNumbers.get(event);
  }

  /** The events whose touches share the conversion, oldest first. */
  List<Event> touchesOf(Conversion conversion) {
    if (conversion.amended != null) {
      return touchesOf(conversion.amended);
    } else if (conversion.isRefund()) {
      return List.of();
    }
    Event at = conversion.first;
    List<Event> eligible =
        touches.stream()
            .filter(touch -> position(touch) <= position(at))
            .filter(
                touch ->
                    settings.looksBackOneSession()
                        ? Objects.equals(sessionOf(touch), sessionOf(at))
                        : at.isWithin(settings.lookback(), touch))
            .toList();
    return eligible.subList(Math.max(0, eligible.size() - MOST_TOUCHES), eligible.size());
  }

  Touch lastTouchOf(Conversion conversion) {
    List<Event> path = touchesOf(conversion);
    return path.isEmpty() ? Touch.NONE : path.get(path.size() - 1).touch;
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

  private void dropDuplicates(List<Event> ordered) {
    Map<Map<String, ?>, Event> lastKept = new HashMap<>();
    for (Event event : ordered) {
      Event original = event.text("event_id") == null ? null : lastKept.get(event.content);
      if (original == null || !event.isWithin(settings.dedupWindow(), original)) {
        lastKept.put(event.content, event);
        positions.put(event, events.size());
        events.add(event);
      }
    }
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
    for (Event event : events) {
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
      }
      lastAppearance = event;
    }
  }

  private void findTriggers() {
    int usedUp = 0;
    for (Conversion conversion : conversions) {
      if (conversion.isAfterSale()) {
        conversion.trigger = conversion.amended == null ? null : conversion.amended.trigger;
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
        .filter(ad -> ad.is(kind) && at.isWithin(window, ad))
        .reduce((earlier, later) -> later)
        .orElse(null);
  }
}
