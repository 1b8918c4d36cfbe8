package dev.footfall.ga4.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import dev.footfall.event.Event;
import dev.footfall.event.internal.Decimals;
import dev.footfall.ga4.internal.ExportRow.Column;
import dev.footfall.source.internal.BadRowException;
import dev.footfall.source.internal.Countries;
import dev.footfall.source.internal.Devices;
import dev.footfall.source.internal.EventNames;
import dev.footfall.source.internal.EventNames.Meaning;
import dev.footfall.source.internal.Extras;
import dev.footfall.source.internal.Ids;
import dev.footfall.source.internal.Nulls;
import dev.footfall.source.internal.RawRow;
import dev.footfall.source.internal.RejectReason;
import dev.footfall.source.internal.RowSink;
import dev.footfall.source.internal.Sale;
import dev.footfall.source.internal.SourceSettings;
import dev.footfall.tabular.internal.TimeParser;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns the export's rows into events and rejects. It is for one thread. */
final class ExportEvents {
  /** GA4 adds these by itself. They are nothing that the visitor did, and end no bounce. */
  private static final Set<String> AUTOMATIC =
      Set.of("session_start", "first_visit", "first_open", "user_engagement");

  /** Those of them that come ahead of a visit's first page view. */
  private static final Set<String> OPENING = Set.of("session_start", "first_visit");

  private static final String OF_EVENT = "event_params.";
  private static final String OF_USER = "user_properties.";

  private final SourceSettings settings;
  private final @Nullable String file;
  private final RowSink sink;
  private final TimeParser times = new TimeParser(null, ZoneOffset.UTC);
  private final Extras extras;
  private final Ids ids;
  private final EventNames names;
  private final Parameters parameters;
  private final @Nullable Parameters properties;
  private final Ecommerce ecommerce;
  private final Arrival arrival;
  private final Column timestamp;
  private final Column eventName;
  private final Column stream;
  private final Column device;
  private final Column user;
  private final Column category;
  private final Column country;
  private final Column batchPage;
  private final Column batchOrder;
  private final Column batchIndex;
  private final Map<String, Column> namedColumns = new HashMap<>();

  /** For the rows of a file; or with none, for a topic's. */
  ExportEvents(ExportRow row, SourceSettings settings, @Nullable String file, RowSink sink) {
    this.settings = settings;
    this.file = file;
    this.sink = sink;
    extras = new Extras(settings, sink::warn);
    ids = new Ids(sink);
    names = new EventNames(settings.kinds());
    Extras.columnsOf(settings).forEach(name -> namedColumns.put(name, row.column(name)));
    parameters = new Parameters(row, "event_params");
    properties = namedColumns.isEmpty() ? null : new Parameters(row, "user_properties");
    ecommerce = new Ecommerce(row, parameters, ids);
    arrival = new Arrival(row, parameters);
    timestamp = row.column("event_timestamp");
    eventName = row.column("event_name");
    stream = row.column("stream_id");
    device = row.column("user_pseudo_id");
    user = row.column("user_id");
    category = row.column("device.category");
    country = row.column("geo.country");
    batchPage = row.column("batch_page_id");
    batchOrder = row.column("batch_ordering_id");
    batchIndex = row.column("batch_event_index");
  }

  /** Gives the sink the row that {@code move} goes to, which may throw {@link BadRowException}. */
  void parse(Runnable move, RawRow raw) {
    Event event;
    try {
      move.run();
      event = toEvent();
    } catch (BadRowException bad) {
      bad.report(raw, file, sink);
      return;
    }
    sink.event(event, raw);
  }

  void finishFile() {
    extras.warnOfEmptyColumns(sink);
  }

  private Event toEvent() {
    long time = times.parse("event_timestamp", timestamp.text());
    String name = eventName.text();
    if (name == null) {
      throw BadRowException.of(RejectReason.BAD_VALUE, "event_name", null, "a name");
    }
    parameters.read();
    if (properties != null) {
      properties.read();
    }
    Meaning meaning = meaningOf(name);
    Event.Builder event =
        extras
            .start(time, stream.text())
            .name(name)
            .eventId(placeInBatch(time))
            .visitorId(ids.read("visitor_id", device.text()))
            .userId(ids.user(user.text()))
            .sourceSessionId(ids.read("session_id", parameters.text("ga_session_id")))
            .pageName(pageName())
            .device(Devices.named(category.text()))
            .country(Countries.read(country.text()))
            .engagedTime(engagedTime())
            .mayBeCarried(meaning != Meaning.PAGE_VIEW);
    String url = parameters.text("page_location");
    extras.setTouch(this::named, arrival.read(url, event), url, event);
    if (meaning.isSale()) {
      ecommerce.sale(name, meaning).setOn(event, meaning, sink);
    } else {
      Sale.setProducts(ecommerce.products(meaning), event.kind(meaning.kind(null)));
    }
    extras.setKept(this::named, event);
    if (name.equals(settings.goal())) {
      event.goal(name);
    }
    Event built = event.build();
    return meaning == Meaning.PING && OPENING.contains(name) ? Arrival.ofOpening(built) : built;
  }

  private Meaning meaningOf(String name) {
    Meaning known = Nulls.first(names.chosen(name), names.usual(name));
    if (known != null) {
      return known;
    } else if (name.equals("in_app_purchase")) {
      return Meaning.CONVERSION;
    } else if (AUTOMATIC.contains(name)) {
      return Meaning.PING;
    }
    ecommerce.checkNoOrder(name);
    return Meaning.OTHER;
  }

  /** A batch's events share a time, and events of one time go by their ids. So this is the id. */
  private @Nullable String placeInBatch(long time) {
    String index = batchIndex.text();
    return index == null
        ? null
        : time
            + "-"
            + padded(batchPage.text(), 13)
            + "-"
            + padded(batchOrder.text(), 6)
            + "-"
            + padded(index, 3);
  }

  private static String padded(@Nullable String number, int digits) {
    return Strings.padStart(Strings.nullToEmpty(number), digits, '0');
  }

  private @Nullable String pageName() {
    String title = parameters.text("page_title");
    return title != null
        ? title
        : Nulls.first(parameters.text("firebase_screen"), parameters.text("firebase_screen_class"));
  }

  /** A value that is no span of time costs no event. */
  private Duration engagedTime() {
    String text = parameters.text("engagement_time_msec");
    BigDecimal millis = text == null ? null : Decimals.parse(text);
    return millis == null || millis.signum() < 0
        ? Duration.ZERO
        : Duration.ofMillis(millis.longValue());
  }

  /** For a flag's name: a column, or else a parameter, or else a user property. */
  private @Nullable String named(String name) {
    Parameters ofUser = requireNonNull(properties);
    if (name.startsWith(OF_EVENT)) {
      return parameters.text(name.substring(OF_EVENT.length()));
    } else if (name.startsWith(OF_USER)) {
      return ofUser.text(name.substring(OF_USER.length()));
    }
    return Nulls.first(
        requireNonNull(namedColumns.get(name)).text(), parameters.text(name), ofUser.text(name));
  }
}
