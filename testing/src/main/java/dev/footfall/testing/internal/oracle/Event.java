package dev.footfall.testing.internal.oracle;

import static java.util.Objects.requireNonNull;

import dev.footfall.testing.Row;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A source row as the contract's event. Two events are equal only if they are the same object. */
final class Event {
  static final Comparator<Event> ORDER =
      Comparator.<Event, Instant>comparing(event -> event.time)
          .thenComparingLong(event -> event.adobeNumber("visit_start_time_gmt"))
          .thenComparingLong(event -> event.adobeNumber("visit_num"))
          .thenComparingLong(event -> event.adobeNumber("visit_page_num"))
          .thenComparingInt(Event::rankAtEqualTimes)
          .thenComparing(event -> event.text("event_id"), Comparator.nullsFirst(String::compareTo))
          .thenComparing(event -> event.row.toString());

  final Row row;
  final Instant time;
  final LocalDateTime localTime;

  /** The event's columns but for its time, which is what makes two rows copies. */
  final Map<String, @Nullable Object> content = new LinkedHashMap<>();

  final List<Line> lines = new ArrayList<>();
  final Set<String> products = new HashSet<>();
  final Map<String, @Nullable String> kept = new HashMap<>();
  final Map<String, BigDecimal> metrics = new HashMap<>();

  /** The visitor of its source row. A refund may then be given to another. */
  @Nullable String sender;

  boolean isPageView;
  boolean reachesGoal;

  /** Whether its URL and referrer say nothing of where the visitor came from. */
  boolean hasOwnTouchesOnly;

  /** Whether it is a row of a refund or an amendment. */
  boolean isAfterSale;

  /** Whether it repeats an order that stands with another visitor. */
  boolean isCopy;

  /** Whether it had been dropped as a reload before its order turned out to be a copy. */
  boolean wasReload;

  boolean isNewTouch;

  /** The touch that it names, new or repeated. */
  Touch touch = Touch.NONE;

  Event(Row row, Settings settings) {
    this.row = row;
    time = row.time();
    localTime = row.localTime(settings.timeZone());
  }

  @Nullable String text(String column) {
    return (String) content.get(column);
  }

  /** A parameter of the page's URL, unless that is not to be read. */
  @Nullable String parameter(String name) {
    return hasOwnTouchesOnly ? null : Urls.parameter(text("page_url"), name);
  }

  String account() {
    return requireNonNull(text("account"));
  }

  @Nullable String visitor() {
    return text("visitor_id");
  }

  @Nullable String user() {
    return text("user_id");
  }

  /** Names the events that are judged together: a visitor's, else an order's, else its repeats. */
  String device() {
    return Stream.of("visitor_id", "order_id", "event_id")
        .filter(column -> text(column) != null)
        .findFirst()
        .map(column -> text(column) + " " + column)
        .orElseGet(content::toString);
  }

  boolean isFromItsVisitor() {
    return Objects.equals(sender, visitor());
  }

  /** A back office may sign what it sends with a user id of its own. */
  boolean isLogin() {
    boolean paysBack = content.get("revenue") instanceof BigDecimal sum && sum.signum() < 0;
    return user() != null && !paysBack && isFromItsVisitor();
  }

  /** Whether there is a visitor or a user to remember it for. */
  boolean hasSomeone() {
    return visitor() != null || isLogin();
  }

  boolean is(String kind) {
    return kind.equals(text("kind"));
  }

  boolean isAdobe() {
    return row.source() == Row.Source.ADOBE;
  }

  boolean isAd() {
    return is("impression") || is("click");
  }

  boolean isInAVisit() {
    return !isAd() && !isAfterSale;
  }

  /** Every window includes its edge. */
  boolean isWithin(Duration window, Event earlier) {
    return Duration.between(earlier.time, time).compareTo(window) <= 0;
  }

  long adobeNumber(String column) {
    return isAdobe() ? Long.parseLong(row.columns().getOrDefault(column, "0")) : 0;
  }

  private int rankAtEqualTimes() {
    if (isAdobe()) {
      return 0;
    }
    return switch (requireNonNull(text("kind"))) {
      case "impression" -> 0;
      case "click" -> 1;
      case "conversion" -> 3;
      default -> 2;
    };
  }
}
