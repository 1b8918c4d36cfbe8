package dev.footfall.xdm.internal;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Iterables;
import dev.footfall.event.Event;
import dev.footfall.event.EventKind;
import dev.footfall.event.LineItem;
import dev.footfall.source.internal.BadRowException;
import dev.footfall.source.internal.Bots;
import dev.footfall.source.internal.Countries;
import dev.footfall.source.internal.Devices;
import dev.footfall.source.internal.EventNames;
import dev.footfall.source.internal.EventNames.Meaning;
import dev.footfall.source.internal.Extras;
import dev.footfall.source.internal.Ids;
import dev.footfall.source.internal.LineSums;
import dev.footfall.source.internal.RawRow;
import dev.footfall.source.internal.RejectReason;
import dev.footfall.source.internal.RowSink;
import dev.footfall.source.internal.RowTags;
import dev.footfall.source.internal.Sale;
import dev.footfall.source.internal.SourceSettings;
import dev.footfall.tabular.internal.TimeParser;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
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
  private final @Nullable String file;
  private final Ids ids;
  private final Bots bots;
  private final Devices devices = new Devices();
  private final EventNames names;

  /** For the values of a file; or with none, for a stream's records. */
  public ExperienceEvents(SourceSettings settings, @Nullable String file, RowSink sink) {
    this.file = file;
    this.ids = new Ids(sink);
    this.bots = new Bots(settings);
    this.names = new EventNames(settings.kinds());
    this.settings = settings;
    this.sink = sink;
    this.times = new TimeParser(settings.timeFormat(), settings.writtenZone());
    this.extras = new Extras(settings, sink::warn);
  }

  /** Gives the sink a record, bare or in the streaming API's envelope. */
  public void parse(Supplier<JsonNode> record, RawRow raw) {
    Event event;
    String userAgent;
    try {
      XdmNode message = new XdmNode(record.get());
      XdmNode inner = message.at("body.xdmEntity");
      XdmNode entity = inner.json().isMissingNode() ? message : inner;
      if (!entity.json().isObject()) {
        throw new BadRowException(RejectReason.MALFORMED, "the record is not a JSON object");
      }
      userAgent = entity.text("environment.browserDetails.userAgent");
      event = toEvent(entity, message.text("header.imsOrgId"), userAgent);
    } catch (BadRowException bad) {
      bad.report(raw, file, sink);
      return;
    }
    bots.pass(event, userAgent, raw, sink);
  }

  void finishFile() {
    extras.warnOfEmptyColumns(sink);
  }

  private Event toEvent(XdmNode entity, @Nullable String tenant, @Nullable String userAgent) {
    String timestamp = entity.text("timestamp");
    Identities identities = new Identities(entity, ids);
    boolean isPageView = counts(entity, "web.webPageDetails.pageViews");
    Meaning meaning = meaningOf(entity, isPageView);
    EventKind kind = meaning.kind(meaning == Meaning.REFUND ? revenueOf(entity) : null);
    Event.Builder event =
        extras
            .start(times.parse("timestamp", timestamp), tenant)
            .kind(kind)
            .alsoPageView(isPageView)
            .name(entity.text("eventType"))
            .eventId(ids.read("event_id", entity.text("_id")))
            .sourceFingerprint(entity.content().replace(requireNonNull(timestamp), ""))
            .visitorId(identities.visitor(settings.namespaces()))
            .userId(identities.user(settings.namespaces()))
            .device(devices.of(entity.text("device.type"), userAgent))
            .country(Countries.read(entity.text("placeContext.geo.countryCode")))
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
        entity::text,
        new RowTags(campaign, null, null),
        entity.text("web.webPageDetails.URL"),
        event);
    extras.setKept(entity::text, event);
    setProducts(entity, kind, meaning, event);
    if (settings.goal() != null && counts(entity, settings.goal())) {
      event.goal(settings.goal());
    }
    return event.build();
  }

  private Meaning meaningOf(XdmNode entity, boolean isPageView) {
    String name = entity.text("eventType");
    Meaning chosen = names.chosen(name);
    Meaning usual = names.usual(name);
    if (chosen != null) {
      return chosen;
    } else if (usual == Meaning.REFUND) {
      return usual;
    } else if (counts(entity, "commerce.purchases") || counts(entity, "advertising.conversions")) {
      return Meaning.CONVERSION;
    } else if (counts(entity, "advertising.clicks")) {
      return Meaning.CLICK;
    } else if (counts(entity, "advertising.impressions")) {
      return Meaning.IMPRESSION;
    } else if (counts(entity, "commerce.productViews")) {
      return Meaning.PRODUCT_VIEW;
    } else if (usual != null && usual != Meaning.OTHER) {
      return usual;
    }
    // XDM's own types have a dot, and those that are orders are above.
    if (usual == null
        && name != null
        && name.indexOf('.') < 0
        && entity.text("commerce.order.purchaseID") != null) {
      EventNames.checkNoOrder(name, /* hasOrderId= */ true, revenueOf(entity));
    }
    return isPageView ? Meaning.PAGE_VIEW : Meaning.OTHER;
  }

  /** An event type is its measure's path, in another letter case. */
  private static boolean counts(XdmNode entity, String measure) {
    return measure.equalsIgnoreCase(entity.text("eventType"))
        || entity.at(measure + ".value").json().asDouble() > 0;
  }

  private static @Nullable BigDecimal revenueOf(XdmNode entity) {
    BigDecimal total = entity.number("commerce.order.priceTotal");
    if (total != null) {
      return total;
    }
    List<LineItem> lines = new ArrayList<>();
    for (XdmNode item : entity.at("productListItems").items()) {
      lines.add(new LineItem(null, null, item.number("priceTotal")));
    }
    return LineSums.of(lines, LineItem::revenue);
  }

  private void setProducts(XdmNode entity, EventKind kind, Meaning meaning, Event.Builder event) {
    boolean isOrder = kind == EventKind.CONVERSION;
    List<LineItem> lines = new ArrayList<>();
    Set<String> currencies = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    Optional.ofNullable(entity.text("commerce.order.currencyCode")).ifPresent(currencies::add);
    for (XdmNode item : entity.at("productListItems").items()) {
      lines.add(
          new LineItem(
              ids.read("product_id", item.text("SKU")),
              isOrder ? item.number("quantity") : null,
              isOrder ? item.number("priceTotal") : null));
      Optional.ofNullable(item.text("currencyCode")).ifPresent(currencies::add);
    }
    if (!isOrder) {
      Sale.setProducts(lines, event);
    } else if (currencies.size() > 1) {
      throw new BadRowException(
          RejectReason.CURRENCY, "the order has amounts in " + String.join(" and ", currencies));
    } else {
      String id = ids.read("order_id", entity.text("commerce.order.purchaseID"));
      new Sale(
              id,
              entity.number("commerce.order.priceTotal"),
              Iterables.getFirst(currencies, null),
              lines)
          .setOn(event, meaning, sink);
    }
  }
}
