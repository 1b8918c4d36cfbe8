package dev.footfall.forget.internal;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.footfall.attribution.Conversion;
import dev.footfall.attribution.Credit;
import dev.footfall.attribution.Model;
import dev.footfall.attribution.Trigger;
import dev.footfall.event.Event;
import dev.footfall.event.EventKind;
import dev.footfall.event.LineItem;
import dev.footfall.event.Visitor;
import dev.footfall.event.internal.Micros;
import dev.footfall.folder.internal.Json;
import dev.footfall.mark.internal.Mark;
import dev.footfall.session.Session;
import dev.footfall.totals.internal.Totals;
import dev.footfall.touch.TrafficSource;
import dev.footfall.uniques.internal.SketchSize;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out again, from a day's erased rows, what each run added to the totals for them. */
final class ErasedRows {
  private final int day;
  private final int metrics;
  private final SketchSize sketchSize;
  private final Map<Integer, Share> shares = new TreeMap<>();
  private final ListMultimap<String, LineItem> items = ArrayListMultimap.create();

  /** A conversion's row lacks the local time, which its first event has. */
  private final ListMultimap<Moment, Consumer<LocalDateTime>> untimed = ArrayListMultimap.create();

  private final Set<String> begun = new HashSet<>();
  private final Map<Visitor, Integer> firstRunOfVisitor = new HashMap<>();
  private final Map<Visit, Integer> firstRunOfVisit = new HashMap<>();
  private final Set<@Nullable String> campaigns = new HashSet<>();
  private boolean hasEvents;

  private record Moment(Visitor visitor, long time) {}

  private record Visit(Visitor visitor, String sessionId) {}

  ErasedRows(int day, int metrics, SketchSize sketchSize) {
    this.sketchSize = sketchSize;
    this.day = day;
    this.metrics = metrics;
  }

  void addItem(StoredRow row) {
    items.put(
        row.text("conversion_id"),
        new LineItem(
            row.nullableText("product_id"), row.decimal("quantity"), row.decimal("revenue")));
  }

  void addConversion(StoredRow row, int run) {
    Totals totals = totalsOf(run);
    Visitor visitor = visitorOf(row);
    long time = row.integer("event_time");
    String id = row.text("conversion_id");
    String goal = row.nullableText("goal");
    BigDecimal revenue = row.decimal("revenue");
    String trigger = row.nullableText("trigger");
    String campaign = row.nullableText("trigger_campaign");
    campaigns.add(campaign);
    boolean isAmendment = row.isAmendment();
    TrafficSource lastTouch = row.trafficSource();
    untimed.put(
        new Moment(visitor, time),
        localTime ->
            totals.add(
                new Conversion(
                    id,
                    visitor.account(),
                    visitor.id(),
                    null,
                    null,
                    Micros.toInstant(time),
                    localTime,
                    null,
                    goal,
                    revenue,
                    null,
                    isAmendment,
                    lastTouch,
                    trigger == null ? null : Trigger.valueOf(trigger.toUpperCase(Locale.ROOT)),
                    campaign,
                    null,
                    items.get(id),
                    List.of())));
  }

  void addCredit(StoredRow row, int run) {
    totalsOf(run)
        .add(
            new Credit(
                row.text("conversion_id"),
                row.text("account"),
                row.nullableText("visitor_id"),
                null,
                LocalDate.ofEpochDay(day),
                Model.valueOf(row.text("model").toUpperCase(Locale.ROOT)),
                row.trafficSource(),
                row.real("weight"),
                row.real("revenue")));
  }

  void addSession(StoredRow row, int run) {
    begun.add(row.text("session_id"));
    totalsOf(run).add(Mark.ofChannel(visitorOf(row), day, row.trafficSource()));
    if (row.flag("is_bounce")) {
      mark(Mark.Kind.BOUNCE, visitorOf(row), run);
    }
    totalsOf(run)
        .add(
            new Session(
                row.text("session_id"),
                row.text("account"),
                row.text("visitor_id"),
                row.text("visitor_id"),
                null,
                Micros.toInstant(row.integer("start_time")),
                Micros.toLocal(row.integer("local_start_time")),
                Micros.toInstant(row.integer("end_time")),
                null,
                row.integer("events"),
                row.integer("page_views"),
                row.flag("is_bounce"),
                false,
                null,
                null,
                row.trafficSource(),
                null,
                null,
                row.integer("orders"),
                row.decimal("revenue"),
                List.of(),
                List.of()));
  }

  void addEvent(StoredRow row, int run) {
    hasEvents = true;
    campaigns.add(row.nullableText("campaign"));
    Visitor visitor = visitorOf(row);
    long time = row.integer("event_time");
    long localTime = row.integer("local_time");
    totalsOf(run)
        .add(
            Event.atMicros(time)
                .localOffsetSeconds((localTime - time) / Micros.SECOND)
                .account(visitor.account())
                .visitorId(visitor.id())
                .kind(kindOf(row))
                .campaign(row.nullableText("campaign"))
                .channel(row.nullableText("channel"))
                .source(row.laterText("source"))
                .productId(row.nullableText("product_id"))
                .items(productsOf(row))
                .cost(row.decimal("cost"))
                .alsoPageView(row.flag("is_page_view"))
                .metrics(row.lastDecimals(metrics))
                .build());
    untimed
        .removeAll(new Moment(visitor, time))
        .forEach(conversion -> conversion.accept(Micros.toLocal(localTime)));
    if (visitor.known() && kindOf(row).isOnSite()) {
      firstRunOfVisitor.merge(visitor, run, Math::min);
    }
    if (row.nullableText("session_id") != null) {
      firstRunOfVisit.merge(new Visit(visitor, row.text("session_id")), run, Math::min);
    }
  }

  /** Takes an event that stays, whose visitor then still counts among the day's. */
  void keepVisitor(StoredRow event) {
    if (kindOf(event).isOnSite()) {
      firstRunOfVisitor.remove(visitorOf(event));
    }
  }

  private static List<LineItem> productsOf(StoredRow event) {
    return Stream.of(
            Json.read(requireNonNullElse(event.nullableText("product_ids"), "[]"), String[].class))
        .map(id -> new LineItem(id, null, null))
        .toList();
  }

  /** Those whose sketches may hold an erased visitor. */
  Set<@Nullable String> campaigns() {
    return campaigns;
  }

  boolean isEmpty() {
    return shares.isEmpty();
  }

  /** False if events are missing, as when old ones were deleted to save room. */
  boolean isWhole() {
    return hasEvents && untimed.isEmpty();
  }

  /** Once every row is added, the shares by the run that settled them. */
  Map<Integer, Share> shares() {
    firstRunOfVisitor.forEach((visitor, run) -> mark(Mark.Kind.VISITOR, visitor, run));
    firstRunOfVisit.forEach(
        (visit, run) -> {
          mark(Mark.Kind.ACTIVE_SESSION, visit.visitor(), run);
          if (begun.contains(visit.sessionId())) {
            mark(Mark.Kind.SESSION, visit.visitor(), run);
          }
        });
    return shares;
  }

  static EventKind kindOf(StoredRow event) {
    return EventKind.valueOf(event.text("kind").toUpperCase(Locale.ROOT));
  }

  private void mark(Mark.Kind kind, Visitor visitor, int run) {
    totalsOf(run).add(new Mark(kind, visitor, day));
  }

  private Totals totalsOf(int run) {
    return shares.computeIfAbsent(run, absent -> new Share(sketchSize)).theirs;
  }

  private static Visitor visitorOf(StoredRow row) {
    String id = row.nullableText("visitor_id");
    return new Visitor(row.text("account"), requireNonNullElse(id, ""), id != null);
  }
}
