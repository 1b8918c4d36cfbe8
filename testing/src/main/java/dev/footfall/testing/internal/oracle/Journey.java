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
  final List<Conversion> conversions = new ArrayList<>();

  private final Settings settings;
  private final Map<Event, Integer> positions = new HashMap<>();
  private final Map<Event, Integer> sessionNumbers = new HashMap<>();
  private final List<Event> touches = new ArrayList<>();

  Journey(List<Event> unordered, Settings settings) {
    this.settings = settings;
    dropDuplicates(unordered.stream().sorted(Event.ORDER).toList());
    findConversions();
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
    if (conversion.isRefund()) {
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
    for (Event event : events.stream().filter(Event::isOnSite).toList()) {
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

  private void findConversions() {
    Map<String, Conversion> ordersById = new HashMap<>();
    for (Event event : events) {
      if (event.is("conversion")) {
        String id = event.isAdobe() ? null : event.text("order_id");
        Conversion order = id == null ? null : ordersById.get(id);
        if (order != null && event.isWithin(settings.sessionGap(), order.first)) {
          if (order.rows.stream().noneMatch(earlier -> reloads(event, earlier))) {
            order.rows.add(event);
          }
        } else if (order == null || !event.isWithin(settings.lookback(), order.first)) {
          Conversion opened = new Conversion(event, null);
          conversions.add(opened);
          if (id != null) {
            ordersById.put(id, opened);
          }
        }
      }
      if (event.reachesGoal) {
        conversions.add(new Conversion(event, settings.goal()));
      }
    }
  }

  private static boolean reloads(Event row, Event earlier) {
    return row.time.isAfter(earlier.time) && row.lines.equals(earlier.lines);
  }

  private void findTouches() {
    Event lastAppearance = null;
    for (Event event : events) {
      Touch touch = Touch.namedBy(event, settings);
      if (touch.equals(Touch.NONE)) {
        continue;
      }
      if (lastAppearance == null
          || !touch.equals(Touch.namedBy(lastAppearance, settings))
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
      if (conversion.isRefund()) {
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
