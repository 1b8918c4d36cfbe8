package dev.footfall.table.internal;

import dev.footfall.attribution.Conversion;
import dev.footfall.attribution.Credit;
import dev.footfall.attribution.Touch;
import dev.footfall.event.Event;
import dev.footfall.event.LineItem;
import dev.footfall.event.Rejection;
import dev.footfall.event.internal.Micros;
import dev.footfall.folder.internal.Json;
import dev.footfall.parquet.internal.Cells;
import dev.footfall.session.Session;
import dev.footfall.touch.TrafficSource;
import java.time.Duration;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Writes the rules' results as rows, in the columns of {@link TableSchemas}. */
public final class TableRows {
  private TableRows() {}

  public static void event(Event event, Cells row) {
    row.text(event.account());
    row.text(event.visitorId());
    row.integer(event.timeMicros());
    row.integer(event.localMicros());
    row.text(event.eventId());
    row.text(event.key());
    row.text(event.kind().label());
    row.flag(event.isPageView());
    row.text(event.userId());
    row.text(event.sessionId());
    row.text(event.sourceSessionId());
    row.text(event.pageName());
    row.text(event.pageUrl());
    row.text(event.referrer());
    row.text(event.campaign());
    row.text(event.channel());
    row.text(event.orderId());
    row.text(event.productId());
    row.text(
        event.items().isEmpty() || event.productId() != null
            ? null
            : Json.write(event.productIds()));
    row.decimal(event.quantity());
    row.decimal(event.unitPrice());
    row.decimal(event.revenue());
    row.decimal(event.cost());
    row.text(event.currency());
    row.text(event.name());
    row.text(event.source());
    event.kept().forEach(row::text);
    event.metrics().forEach(row::decimal);
    row.endRow();
  }

  public static void session(Session session, boolean open, Cells row) {
    long start = Micros.of(session.startTime());
    long end = Micros.of(session.endTime());
    row.text(session.account());
    row.flag(open);
    row.text(session.sessionId());
    row.text(session.visitorId());
    row.text(session.sourceSessionId());
    row.integer(start);
    row.integer(Micros.of(session.localStartTime()));
    row.integer(end);
    row.real((double) (end - start) / Micros.SECOND);
    Duration engaged = session.engagedTime();
    if (engaged == null) {
      row.missing();
    } else {
      row.real(engaged.toMillis() / 1e3);
    }
    row.integer(session.events());
    row.integer(session.pageViews());
    row.flag(session.isBounce());
    row.text(session.entryPage());
    row.text(session.exitPage());
    row.text(session.campaign());
    row.text(session.channel());
    row.integer(session.orders());
    row.decimal(session.revenue());
    row.text(session.trafficSource().source());
    row.text(session.trafficSource().channelGroup());
    row.flag(session.isEngaged());
    session.kept().forEach(row::text);
    session.metrics().forEach(row::decimal);
    row.endRow();
  }

  public static void conversion(Conversion conversion, boolean open, Cells row) {

    row.text(conversion.account());
    row.flag(open);
    row.text(conversion.conversionId());
    row.text(conversion.visitorId());
    row.text(conversion.sessionId());
    row.integer(Micros.of(conversion.time()));
    row.text(conversion.orderId());
    row.text(conversion.goal());
    row.decimal(conversion.revenue());
    row.text(conversion.currency());
    row.flag(conversion.isRefund());
    row.text(label(conversion.trigger()));
    row.text(conversion.triggerCampaign());
    row.text(label(conversion.noTrigger()));
    row.flag(conversion.isAmendment());
    trafficSource(conversion.lastTouch(), row);
    conversion.kept().forEach(row::text);
    row.endRow();
  }

  private static @Nullable String label(@Nullable Enum<?> constant) {
    return constant == null ? null : constant.name().toLowerCase(Locale.ROOT);
  }

  public static void item(Conversion conversion, LineItem item, boolean open, Cells row) {
    row.text(conversion.account());
    row.flag(open);
    row.text(conversion.conversionId());
    row.text(conversion.visitorId());
    row.text(item.productId());
    row.decimal(item.quantity());
    row.decimal(item.revenue());
    row.endRow();
  }

  public static void credit(Credit credit, boolean open, Cells row) {
    row.text(credit.account());
    row.flag(open);
    row.text(credit.conversionId());
    row.text(credit.visitorId());
    row.text(credit.model().label());
    trafficSource(credit.trafficSource(), row);
    row.real(credit.weight());
    row.real(credit.revenue());
    row.endRow();
  }

  public static void touch(Touch touch, boolean open, Cells row) {
    row.text(touch.account());
    row.flag(open);
    row.text(touch.visitorId());
    row.text(touch.sessionId());
    row.integer(Micros.of(touch.time()));
    trafficSource(touch.trafficSource(), row);
    row.endRow();
  }

  private static void trafficSource(TrafficSource source, Cells row) {
    row.text(source.campaign());
    row.text(source.channel());
    row.text(source.source());
    row.text(source.channelGroup());
  }

  public static void rejection(Rejection rejection, Cells row) {
    row.text(rejection.source());
    row.integer(rejection.line());
    row.text(rejection.reason());
    row.text(rejection.detail());
    row.text(rejection.raw());
    row.endRow();
  }
}
