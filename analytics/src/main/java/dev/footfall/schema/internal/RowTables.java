package dev.footfall.schema.internal;

import dev.footfall.attribution.Attribute;
import dev.footfall.attribution.Conversion;
import dev.footfall.attribution.Credit;
import dev.footfall.attribution.Touch;
import dev.footfall.event.Device;
import dev.footfall.event.Event;
import dev.footfall.event.LineItem;
import dev.footfall.event.Rejection;
import dev.footfall.event.StoredEvents;
import dev.footfall.event.internal.Micros;
import dev.footfall.folder.internal.Json;
import dev.footfall.person.IdentifyPeople;
import dev.footfall.person.Identity;
import dev.footfall.session.Session;
import dev.footfall.session.Sessionize;
import dev.footfall.table.TableBuilder;
import dev.footfall.table.TableDefinition;
import dev.footfall.touch.TrafficSource;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The tables that have a row for each event, or for each thing that a rule finds. */
final class RowTables {
  private RowTables() {}

  private record Item(Conversion conversion, LineItem line) {}

  static TableDefinition events(ExtraColumns extra) {
    TableBuilder<Event> table =
        TableDefinition.of("events", TableDefinition.EVENTS)
            .onEpochDay(event -> Micros.day(event.localMicros()))
            .text("account", Event::account)
            .visitorId(Event::visitorId)
            .timeInMicros("event_time", Event::timeMicros)
            .localTimeInMicros("local_time", Event::localMicros)
            .id("event_id", Event::eventId)
            .id("event_key", Event::key)
            .text("kind", event -> event.kind().label())
            .flag("is_page_view", Event::isPageView)
            .userId(Event::userId)
            .id("session_id", Event::sessionId)
            .id("source_session_id", Event::sourceSessionId)
            .text("page_name", Event::pageName)
            .text("page_url", Event::pageUrl)
            .text("referrer", Event::referrer)
            .text("campaign", Event::campaign)
            .text("channel", Event::channel)
            .id("order_id", Event::orderId)
            .text("product_id", Event::productId)
            .text("product_ids", RowTables::productIds)
            .decimal("quantity", Event::quantity)
            .decimal("unit_price", Event::unitPrice)
            .decimal("revenue", Event::revenue)
            .decimal("cost", Event::cost)
            .text("currency", Event::currency)
            .text(extra.added("event_name"), Event::name)
            .text(extra.added("source"), Event::source)
            .text(extra.added("device"), event -> label(event.device()))
            .text(extra.added("country"), Event::country)
            .id("footfall_rest", StoredEvents::restOf);
    return extra.addMetrics(extra.addKept(table, Event::kept), Event::metrics).build();
  }

  static TableDefinition sessions(ExtraColumns extra) {
    TableBuilder<Session> table =
        TableDefinition.of("sessions", Sessionize.SESSIONS)
            .onDay(session -> session.localStartTime().toLocalDate())
            .account(Session::account)
            .id("session_id", Session::sessionId)
            .visitorId(Session::visitorId)
            .id("source_session_id", Session::sourceSessionId)
            .time("start_time", Session::startTime)
            .localTimeInMicros("local_start_time", session -> Micros.of(session.localStartTime()))
            .time("end_time", Session::endTime)
            .real(
                "duration_seconds",
                session ->
                    (double) (Micros.of(session.endTime()) - Micros.of(session.startTime()))
                        / Micros.SECOND)
            .real("engaged_seconds", session -> seconds(session.engagedTime()))
            .count("events", Session::events)
            .count("page_views", Session::pageViews)
            .flag("is_bounce", Session::isBounce)
            .text("entry_page", Session::entryPage)
            .text("exit_page", Session::exitPage)
            .text("campaign", Session::campaign)
            .text("channel", Session::channel)
            .count("orders", Session::orders)
            .decimal("revenue", Session::revenue)
            .text(extra.added("source"), session -> session.trafficSource().source())
            .text(extra.added("channel_group"), session -> session.trafficSource().channelGroup())
            .flag(extra.added("is_engaged"), Session::isEngaged)
            .id(extra.added("person_id"), Session::personId)
            .text(extra.added("device"), session -> label(session.device()))
            .text(extra.added("country"), Session::country);
    return extra.addMetrics(extra.addKept(table, Session::kept), Session::metrics).build();
  }

  static TableDefinition conversions(ExtraColumns extra) {
    TableBuilder<Conversion> table =
        TableDefinition.of("conversions", Attribute.CONVERSIONS)
            .onDay(conversion -> conversion.localTime().toLocalDate())
            .account(Conversion::account)
            .id("conversion_id", Conversion::conversionId)
            .visitorId(Conversion::visitorId)
            .id("session_id", Conversion::sessionId)
            .time("event_time", Conversion::time)
            .id("order_id", Conversion::orderId)
            .text("goal", Conversion::goal)
            .decimal("revenue", Conversion::revenue)
            .text("currency", Conversion::currency)
            .flag("is_refund", Conversion::isRefund)
            .text("trigger", conversion -> label(conversion.trigger()))
            .text("trigger_campaign", Conversion::triggerCampaign)
            .text("no_trigger_reason", conversion -> label(conversion.noTrigger()))
            .flag(extra.added("is_amendment"), Conversion::isAmendment);
    addSource(table, Conversion::lastTouch, extra)
        .id(extra.added("person_id"), Conversion::personId);
    return extra.addKept(table, Conversion::kept).build();
  }

  static TableDefinition items() {
    return TableDefinition.ofEach(
            "items",
            Attribute.CONVERSIONS,
            (Conversion conversion) ->
                conversion.items().stream().map(line -> new Item(conversion, line)).toList())
        .onDay(item -> item.conversion().localTime().toLocalDate())
        .account(item -> item.conversion().account())
        .id("conversion_id", item -> item.conversion().conversionId())
        .visitorId(item -> item.conversion().visitorId())
        .text("product_id", item -> item.line().productId())
        .decimal("quantity", item -> item.line().quantity())
        .decimal("revenue", item -> item.line().revenue())
        .build();
  }

  static TableDefinition attribution() {
    TableBuilder<Credit> table =
        TableDefinition.of("attribution", Attribute.CREDITS)
            .onDay(Credit::date)
            .account(Credit::account)
            .id("conversion_id", Credit::conversionId)
            .visitorId(Credit::visitorId)
            .text("model", credit -> credit.model().label());
    return addSource(table, Credit::trafficSource, ExtraColumns.NONE)
        .real("weight", Credit::weight)
        .real("revenue", Credit::revenue)
        .id("person_id", Credit::personId)
        .build();
  }

  static TableDefinition touches() {
    TableBuilder<Touch> table =
        TableDefinition.of("touches", Attribute.TOUCHES)
            .onDay(Touch::date)
            .account(Touch::account)
            .visitorId(Touch::visitorId)
            .id("session_id", Touch::sessionId)
            .time("event_time", Touch::time);
    return addSource(table, Touch::trafficSource, ExtraColumns.NONE).userId(Touch::userId).build();
  }

  static TableDefinition identities() {
    return TableDefinition.of("identities", IdentifyPeople.IDENTITIES)
        .onDay(Identity::date)
        .account(Identity::account)
        .visitorId(Identity::visitorId)
        .userId(Identity::userId)
        .time("event_time", Identity::time)
        .build();
  }

  /** A bad row has no visitor to go by, so {@code forget} searches its text and blanks it. */
  static TableDefinition rejects() {
    return TableDefinition.of("rejects", TableDefinition.REJECTIONS)
        .holdsNoVisitorData()
        .onDay(rejection -> LocalDate.now(ZoneOffset.UTC))
        .text("source", Rejection::source)
        .count("line", Rejection::line)
        .text("reason", Rejection::reason)
        .text("detail", Rejection::detail)
        .id("raw", Rejection::raw)
        .build();
  }

  private static <R> TableBuilder<R> addSource(
      TableBuilder<R> table, Function<R, TrafficSource> source, ExtraColumns extra) {
    return table
        .text("campaign", row -> source.apply(row).campaign())
        .text("channel", row -> source.apply(row).channel())
        .text(extra.added("source"), row -> source.apply(row).source())
        .text(extra.added("channel_group"), row -> source.apply(row).channelGroup());
  }

  private static @Nullable String productIds(Event event) {
    return event.items().isEmpty() || event.productId() != null
        ? null
        : Json.write(event.productIds());
  }

  private static @Nullable Double seconds(@Nullable Duration time) {
    return time == null ? null : time.toMillis() / 1e3;
  }

  private static @Nullable String label(@Nullable Device device) {
    return device == null ? null : device.label();
  }

  private static @Nullable String label(@Nullable Enum<?> constant) {
    return constant == null ? null : constant.name().toLowerCase(Locale.ROOT);
  }
}
