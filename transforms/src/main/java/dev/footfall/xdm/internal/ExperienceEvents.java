package dev.footfall.xdm.internal;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.footfall.event.Event;
import dev.footfall.event.EventKind;
import dev.footfall.event.LineItem;
import dev.footfall.source.internal.BadRowException;
import dev.footfall.source.internal.Bots;
import dev.footfall.source.internal.Extras;
import dev.footfall.source.internal.LineSums;
import dev.footfall.source.internal.RawRow;
import dev.footfall.source.internal.RejectReason;
import dev.footfall.source.internal.RowSink;
import dev.footfall.source.internal.SourceSettings;
import dev.footfall.source.internal.Tags;
import dev.footfall.tabular.internal.TimeParser;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns XDM ExperienceEvents into events, exclusions and rejects. It is for one thread. */
public final class ExperienceEvents {
  private final SourceSettings settings;
  private final RowSink sink;
  private final TimeParser times;
  private final Extras extras;

  public ExperienceEvents(SourceSettings settings, RowSink sink) {
    this.settings = settings;
    this.sink = sink;
    this.times = new TimeParser(settings.timeFormat(), settings.writtenZone());
    this.extras = new Extras(settings, sink::warn);
  }

  /** Gives the sink a record, bare or in the streaming API's envelope. */
  public void parse(Supplier<JsonNode> record, RawRow raw) {
    Event event;
    try {
      XdmNode message = new XdmNode(record.get());
      XdmNode inner = message.at("body.xdmEntity");
      XdmNode entity = inner.json().isMissingNode() ? message : inner;
      if (!entity.json().isObject()) {
        throw new BadRowException(RejectReason.MALFORMED, "the record is not a JSON object");
      } else if (settings.excludeBots()
          && Bots.isBot(entity.text("environment.browserDetails.userAgent"))) {
        sink.exclude(Bots.REASON);
        return;
      }
      event = toEvent(entity, message.text("header.imsOrgId"));
    } catch (BadRowException bad) {
      sink.reject(raw, bad.reason(), bad.detail());
      return;
    }
    sink.event(event, raw);
  }

  void finishFile() {
    extras.warnOfEmptyColumns(sink::warn);
  }

  private Event toEvent(XdmNode entity, @Nullable String tenant) {
    String timestamp = entity.text("timestamp");
    Identities identities = new Identities(entity);
    boolean isPageView = counts(entity, "web.webPageDetails.pageViews");
    EventKind kind = kindOf(entity, isPageView);
    Event.Builder event =
        extras
            .start(times.parse("timestamp", timestamp), tenant)
            .kind(kind)
            .alsoPageView(isPageView)
            .eventId(entity.text("_id"))
            .sourceFingerprint(entity.content().replace(requireNonNull(timestamp), ""))
            .visitorId(identities.visitor(settings.namespaces()))
            .userId(identities.user())
            .pageName(entity.text("web.webPageDetails.name"))
            .referrer(entity.text("web.webReferrer.URL"))
            .insideReferrer("internal".equals(entity.text("web.webReferrer.type")));
    String campaign =
        Stream.of(
                "advertising.adAssetReference.campaign",
                "marketing.trackingCode",
                "marketing.campaignName")
            .skip(kind.isOnSite() ? 1 : 0)
            .map(entity::text)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
    extras.setTouch(
        entity::text, new Tags(campaign, null, null), entity.text("web.webPageDetails.URL"), event);
    extras.setKept(entity::text, event);
    setProducts(entity, kind, event);
    if (settings.goal() != null && counts(entity, settings.goal())) {
      event.goal(settings.goal());
    }
    return event.build();
  }

  private static EventKind kindOf(XdmNode entity, boolean isPageView) {
    if (counts(entity, "commerce.purchases") || counts(entity, "advertising.conversions")) {
      return EventKind.CONVERSION;
    } else if (counts(entity, "advertising.clicks")) {
      return EventKind.CLICK;
    } else if (counts(entity, "advertising.impressions")) {
      return EventKind.IMPRESSION;
    } else if (counts(entity, "commerce.productViews")) {
      return EventKind.PRODUCT_VIEW;
    }
    return isPageView ? EventKind.PAGE_VIEW : EventKind.OTHER;
  }

  /** An event type is its measure's path, in another letter case. */
  private static boolean counts(XdmNode entity, String measure) {
    return measure.equalsIgnoreCase(entity.text("eventType"))
        || entity.at(measure + ".value").json().asDouble() > 0;
  }

  private static void setProducts(XdmNode entity, EventKind kind, Event.Builder event) {
    boolean isOrder = kind == EventKind.CONVERSION;
    List<LineItem> lines = new ArrayList<>();
    Set<String> currencies = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    Optional.ofNullable(entity.text("commerce.order.currencyCode")).ifPresent(currencies::add);
    for (XdmNode item : entity.at("productListItems").items()) {
      lines.add(
          new LineItem(
              item.text("SKU"),
              isOrder ? item.number("quantity") : null,
              isOrder ? item.number("priceTotal") : null));
      Optional.ofNullable(item.text("currencyCode")).ifPresent(currencies::add);
    }
    event.items(lines).productId(lines.size() == 1 ? lines.get(0).productId() : null);
    if (!isOrder) {
      return;
    } else if (currencies.size() > 1) {
      throw new BadRowException(
          RejectReason.CURRENCY, "the order has amounts in " + String.join(" and ", currencies));
    }
    BigDecimal total = entity.number("commerce.order.priceTotal");
    event
        .orderTotal(true)
        .orderId(entity.text("commerce.order.purchaseID"))
        .quantity(LineSums.of(lines, LineItem::quantity))
        .revenue(total != null ? total : LineSums.of(lines, LineItem::revenue));
    currencies.forEach(currency -> event.currency(currency.toUpperCase(Locale.ROOT)));
  }
}
