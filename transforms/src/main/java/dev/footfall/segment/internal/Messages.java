package dev.footfall.segment.internal;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import dev.footfall.event.Device;
import dev.footfall.event.Event;
import dev.footfall.event.internal.Micros;
import dev.footfall.source.internal.BadRowException;
import dev.footfall.source.internal.Bots;
import dev.footfall.source.internal.Countries;
import dev.footfall.source.internal.Devices;
import dev.footfall.source.internal.EventNames;
import dev.footfall.source.internal.EventNames.Meaning;
import dev.footfall.source.internal.Extras;
import dev.footfall.source.internal.Ids;
import dev.footfall.source.internal.JsonTrees;
import dev.footfall.source.internal.Nulls;
import dev.footfall.source.internal.RawRow;
import dev.footfall.source.internal.RejectReason;
import dev.footfall.source.internal.RowSink;
import dev.footfall.source.internal.RowTags;
import dev.footfall.source.internal.SourceSettings;
import dev.footfall.source.internal.Words;
import dev.footfall.tabular.internal.TimeParser;
import dev.footfall.tabular.internal.Values;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Turns messages into events, exclusions and rejects. It is for one thread. */
final class Messages {
  private static final Set<String> TYPES =
      Set.of("page", "screen", "track", "identify", "group", "alias");
  private static final Words APP_SYSTEMS = new Words("ios,ipados,android");
  private static final Splitter STEPS = Splitter.on('.');

  private final SourceSettings settings;
  private final @Nullable String file;
  private final RowSink sink;
  private final TimeParser times;
  private final Extras extras;
  private final Ids ids;
  private final Bots bots;
  private final Devices devices = new Devices();
  private final EventNames names;
  private final Commerce commerce;

  /** For the messages of a file; or with none, for a topic's. */
  Messages(SourceSettings settings, @Nullable String file, RowSink sink) {
    this.settings = settings;
    this.file = file;
    this.sink = sink;
    this.times = new TimeParser(null, ZoneOffset.UTC);
    this.extras = new Extras(settings, sink::warn);
    this.ids = new Ids(sink);
    this.bots = new Bots(settings);
    this.names = new EventNames(settings.kinds());
    this.commerce = new Commerce(ids);
  }

  /** Whether an object is a message, and not a row of a table with columns like a message's. */
  static boolean isMessage(JsonNode object) {
    return TYPES.contains(typeOf(object))
        && (object.has("anonymousId") || object.has("userId"))
        && !object.has("visitor_id");
  }

  void parse(Supplier<JsonNode> json, RawRow raw) {
    JsonNode message;
    Event event;
    try {
      message = json.get();
      event = toEvent(message);
    } catch (BadRowException bad) {
      bad.report(raw, file, sink);
      return;
    }
    bots.pass(event, text(message.path("context"), "userAgent"), raw, sink);
  }

  void finishFile() {
    extras.warnOfEmptyColumns(sink);
  }

  private Event toEvent(JsonNode message) {
    String type = typeOf(message);
    if (!message.isObject()) {
      throw new BadRowException(RejectReason.MALFORMED, "the message is not a JSON object");
    } else if (!TYPES.contains(type)) {
      throw BadRowException.of(
          RejectReason.BAD_VALUE,
          "type",
          text(message, "type"),
          "page, screen, track, identify, group or alias");
    }
    boolean isView = type.equals("page") || type.equals("screen");
    String name = type.equals("track") ? requireNonNullElse(text(message, "event"), type) : type;
    Event.Builder event = extras.start(timeOf(message), null).name(name).mayBeCarried(!isView);
    String id = ids.read("event_id", text(message, "messageId"));
    if (id != null) {
      // A message that is sent again has other times, so its id alone tells it.
      event.eventId(id).sourceFingerprint(id).mayBeResent(true);
    }
    setVisitor(message, type, isView, event);
    setPage(message, isView, event);
    setOrigin(message.path("context"), event);
    setKind(message.path("properties"), name, isView, event);
    extras.setKept(path -> valueAt(message, path), event);
    if (name.equalsIgnoreCase(settings.goal())) {
      event.goal(settings.goal());
    }
    return event.build();
  }

  private static String typeOf(JsonNode message) {
    return message.path("type").asText().toLowerCase(Locale.ROOT);
  }

  /** Without {@code timestamp}, the device's clock is put right as Segment would have. */
  private long timeOf(JsonNode message) {
    if (text(message, "timestamp") == null
        && Stream.of("receivedAt", "sentAt", "originalTimestamp")
            .allMatch(key -> text(message, key) != null)) {
      long time =
          time(message, "receivedAt")
              - (time(message, "sentAt") - time(message, "originalTimestamp"));
      return times.parse("the corrected time", Micros.toInstant(time));
    }
    return time(
        message,
        text(message, "timestamp") != null
            ? "timestamp"
            : Stream.of("originalTimestamp", "receivedAt")
                .filter(key -> text(message, key) != null)
                .findFirst()
                .orElse("timestamp"));
  }

  private long time(JsonNode message, String key) {
    return times.parse(key, text(message, key));
  }

  private void setVisitor(JsonNode message, String type, boolean isView, Event.Builder event) {
    String user = ids.user(text(message, "userId"));
    String previous = type.equals("alias") ? text(message, "previousId") : null;
    String device =
        ids.read("visitor_id", previous != null ? previous : text(message, "anonymousId"));
    // A server's order is no visit, but a view is one even if only its user is known.
    event
        .visitorId(device == null && isView ? user : device)
        .userId(user)
        .sourceSessionId(ids.read("session_id", text(message.path("context"), "sessionId")));
  }

  /** An app's library names its system and model, and RudderStack has the country under geo. */
  private void setOrigin(JsonNode context, Event.Builder event) {
    String type = text(context.path("device"), "type");
    Device device = devices.of(type, text(context, "userAgent"));
    if (device != Device.TABLET && APP_SYSTEMS.has(type)) {
      boolean isIpad = context.path("device").path("model").asText().startsWith("iPad");
      device = isIpad ? Device.TABLET : Device.MOBILE;
    }
    String country = text(context.path("location"), "country");
    event
        .device(device)
        .country(Countries.read(country != null ? country : text(context.path("geo"), "country")));
  }

  private void setPage(JsonNode message, boolean isView, Event.Builder event) {
    JsonNode page = message.path("context").path("page");
    JsonNode view = isView ? message.path("properties") : page;
    Function<String, @Nullable String> field = key -> Nulls.first(text(page, key), text(view, key));
    String url = field.apply("url");
    String query = field.apply("search");
    if (url != null
        && query != null
        && query.startsWith("?")
        && StringUtils.containsNone(url, '?', '#')) {
      url += query; // The address may be the page's canonical one, which has no tags.
    }
    event
        .pageName(Nulls.first(isView ? text(message, "name") : null, field.apply("title")))
        .referrer(field.apply("referrer"));
    JsonNode campaign = message.path("context").path("campaign");
    extras.setTouch(
        path -> valueAt(message, path),
        new RowTags(tag(campaign, "name"), tag(campaign, "medium"), tag(campaign, "source")),
        url,
        event);
  }

  private void setKind(JsonNode properties, String name, boolean isView, Event.Builder event) {
    Meaning meaning =
        Nulls.first(names.chosen(name), isView ? Meaning.PAGE_VIEW : names.usual(name));
    meaning = meaning != null ? meaning : Commerce.meaningOf(name);
    if (meaning == null) {
      if (Commerce.orderId(properties) != null) {
        EventNames.checkNoOrder(name, /* hasOrderId= */ true, Commerce.total(properties));
      }
      meaning = Meaning.OTHER;
    }
    if (meaning.isSale()) {
      commerce.sale(properties).setOn(event, meaning, sink);
    } else {
      event
          .kind(meaning.kind(null))
          .productId(
              meaning == Meaning.PRODUCT_VIEW
                  ? commerce.productId(properties)
                  : commerce.namedProduct(properties));
    }
  }

  /** For a flag's name: a key of {@code properties}, or else a path from the top. */
  private static @Nullable String valueAt(JsonNode message, String path) {
    JsonNode found = message.path("properties").path(path);
    if (found.isMissingNode()) {
      found = message;
      for (String step : STEPS.split(path)) {
        found = found.path(step);
      }
    }
    return JsonTrees.text(found);
  }

  private static @Nullable String tag(JsonNode campaign, String key) {
    return Values.composed(text(campaign, key));
  }

  private static @Nullable String text(JsonNode object, String key) {
    return JsonTrees.text(object.path(key));
  }
}
