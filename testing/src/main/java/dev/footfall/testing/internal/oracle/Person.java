package dev.footfall.testing.internal.oracle;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Credits one user's orders and goals to the touches and ads of all that user's devices. */
final class Person {
  private static final int MOST_DEVICES = 100;

  /**
   * A touch or an ad.
   *
   * @param from the time of the earliest conversion for which it counts
   * @param isUsed whether it came before an order that its device made, and an ad triggered, while
   *     nobody was known to be signed in
   */
  private record Contact(Journey device, Event event, Instant from, boolean isUsed) {}

  private record Sale(Journey device, Conversion conversion) {}

  private static final Comparator<Event> BY_TIME_AND_DEVICE =
      comparing((Event event) -> event.time).thenComparing(Event::device);

  private final Settings settings;
  private final List<Contact> touches = new ArrayList<>();
  private final List<Contact> ads = new ArrayList<>();
  private final List<Sale> sales = new ArrayList<>();

  /** The visitors that were heard of at each time, by a new login, a contact or a conversion. */
  private final Map<Instant, List<String>> sightings = new TreeMap<>();

  private Person(Settings settings) {
    this.settings = settings;
  }

  /** Replaces what the devices of one account have found for the conversions of users. */
  static void creditAll(List<Journey> devices, Settings settings) {
    Map<String, Person> people = new LinkedHashMap<>();
    for (Journey device : devices) {
      for (Event event : device.events) {
        Contact contact = contactOf(device, event);
        String user = device.logins.ownerOf(event);
        Event later = device.logins.firstAfter(event);
        if (user != null || later != null) {
          people
              .computeIfAbsent(
                  user != null ? user : requireNonNull(later).user(), id -> new Person(settings))
              .add(contact);
        }
      }
      for (Conversion one : device.conversions) {
        if (one.user != null && !one.isAfterSale()) {
          Person person = people.computeIfAbsent(one.user, id -> new Person(settings));
          person.sales.add(new Sale(device, one));
          person.see(one.first, one.first.time);
        }
      }
    }
    people.values().forEach(Person::credit);
  }

  /** An event that is nobody's counts from the next login, or from an order that this claims. */
  private static Contact contactOf(Journey device, Event event) {
    Event login = device.logins.firstAfter(event);
    if (login == null || device.logins.ownerOf(event) != null) {
      return new Contact(device, event, event.time, false);
    }
    Instant from = login.time;
    boolean isUsed = false;
    for (Conversion one : device.conversions) {
      if (!one.isAfterSale() && device.isBefore(event, one.first)) {
        if (one.user == null) {
          isUsed |= one.trigger != null && device.isBefore(one.first, login);
        } else if (one.first.time.isBefore(from)) {
          from = one.first.time;
        }
      }
    }
    return new Contact(device, event, from, isUsed);
  }

  private void add(Contact contact) {
    Event event = contact.event();
    boolean isAd = event.isAd() && event.hasSomeone();
    if (event.isNewTouch) {
      touches.add(contact);
    }
    if (isAd) {
      ads.add(contact);
    }
    if (event.isNewTouch || isAd || contact.device().logins.changes.contains(event)) {
      see(event, contact.from());
    }
  }

  private void see(Event event, Instant time) {
    if (event.visitor() != null) {
      sightings.computeIfAbsent(time, unused -> new ArrayList<>()).add(event.visitor());
    }
  }

  private void credit() {
    Comparator<Contact> byAge =
        comparing((Contact contact) -> contact.event().time)
            .thenComparing(Contact::from)
            .thenComparing(Contact::event, BY_TIME_AND_DEVICE);
    touches.sort(byAge);
    ads.sort(byAge);
    sales.sort(comparing(sale -> sale.conversion().first, BY_TIME_AND_DEVICE));
    Set<String> unlinked = unlinkedDevices();
    Map<String, Instant> lastTriggered = new HashMap<>();
    for (Sale sale : sales) {
      Conversion conversion = sale.conversion();
      Event at = conversion.first;
      String circle = circleOf(at, unlinked);
      conversion.touches =
          Journey.latestTouches(
              known(touches, at, unlinked).stream()
                  .filter(touch -> isInLookback(touch, sale))
                  .map(Contact::event)
                  .toList());
      Instant usedUp = lastTriggered.getOrDefault(circle, Instant.MIN);
      List<Contact> seen = known(ads, at, unlinked);
      Event click = unused(seen, "click", settings.clickWindow(), at, usedUp);
      conversion.trigger =
          click != null ? click : unused(seen, "impression", settings.viewWindow(), at, usedUp);
      if (conversion.trigger != null) {
        lastTriggered.put(circle, at.time);
      }
      conversion.user = circle.isEmpty() ? conversion.user : null;
    }
  }

  /** The devices that came when the user had 100 others within a lookback. */
  private Set<String> unlinkedDevices() {
    Map<String, Instant> linked = new HashMap<>();
    Map<String, Instant> unlinked = new HashMap<>();
    sightings.forEach(
        (time, devices) -> {
          linked.values().removeIf(last -> last.plus(settings.lookback()).isBefore(time));
          for (String device : devices) {
            boolean fits = linked.containsKey(device) || linked.size() < MOST_DEVICES;
            (fits && !unlinked.containsKey(device) ? linked : unlinked).put(device, time);
          }
        });
    return unlinked.keySet();
  }

  /** Empty for the devices that share their contacts, and else the device's own id. */
  private static String circleOf(Event event, Set<String> unlinked) {
    return unlinked.contains(event.visitor()) ? event.device() : "";
  }

  private static List<Contact> known(List<Contact> contacts, Event at, Set<String> unlinked) {
    return contacts.stream()
        .filter(contact -> !contact.from().isAfter(at.time))
        .filter(contact -> circleOf(contact.event(), unlinked).equals(circleOf(at, unlinked)))
        .toList();
  }

  private boolean isInLookback(Contact touch, Sale sale) {
    Event at = sale.conversion().first;
    if (!settings.looksBackOneSession()) {
      return at.isWithin(settings.lookback(), touch.event());
    }
    Integer session = sale.device().sessionOf(at);
    return session != null && Objects.equals(session, sale.device().sessionOf(touch.event()));
  }

  /** The latest ad of a kind, if it is within its window and no conversion has used it up. */
  private static @Nullable Event unused(
      List<Contact> ads, String kind, Duration window, Event at, Instant usedUp) {
    return ads.stream()
        .filter(ad -> ad.event().is(kind) && at.isWithin(window, ad.event()))
        .reduce((earlier, later) -> later)
        .filter(ad -> !ad.isUsed() && ad.event().time.isAfter(usedUp))
        .map(Contact::event)
        .orElse(null);
  }
}
