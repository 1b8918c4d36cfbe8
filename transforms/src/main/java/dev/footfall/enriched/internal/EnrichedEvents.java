package dev.footfall.enriched.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Strings;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import dev.footfall.event.Device;
import dev.footfall.event.Event;
import dev.footfall.event.EventKind;
import dev.footfall.event.LineItem;
import dev.footfall.event.PageView;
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
import dev.footfall.tabular.internal.TimeParser;
import dev.footfall.tabular.internal.WantedColumn;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Turns Snowplow's enriched events into events, exclusions and rejects. It is for one thread. */
public final class EnrichedEvents {
  /** An editor may trim the empty cells at a line's end, which the last two often are. */
  private static final int FEWEST_CELLS = EnrichedColumns.NAMES.size() - 2;

  private static final Pattern ENTITY_COLUMN =
      Pattern.compile("(?:contexts|unstruct_event)_(\\w+?)(?:_\\d+){1,3}(?:_recovered_\\w+)?");

  /** Columns that every event of a page repeats. */
  private static final Pattern PAGE_COLUMN = Pattern.compile("(?i)(mkt|refr|page)_.*");

  /** With no fingerprint, these tell apart events that share an id. */
  private static final List<String> CONTENT =
      List.of(
          "event",
          "dvce_created_tstamp",
          "page_url",
          "page_title",
          "contexts",
          "unstruct_event",
          "se_category",
          "se_action",
          "se_label",
          "se_property",
          "se_value",
          "tr_orderid",
          "tr_total",
          "ti_orderid",
          "ti_sku",
          "ti_price",
          "ti_quantity");

  private final SourceSettings settings;
  private final RowSink sink;
  private final Map<String, Integer> positions = new HashMap<>();
  private final ListMultimap<String, Integer> entityColumns = ArrayListMultimap.create();
  private final TimeParser times;
  private final Extras extras;
  private final Ids ids;
  private final Bots bots;
  private final Devices devices = new Devices();
  private final EventNames eventNames;
  private final EnrichedCommerce commerce;
  private final boolean pagesNameTouches;

  /** For rows with the given columns. It refuses flags that name others. */
  public EnrichedEvents(List<String> names, SourceSettings settings, RowSink sink) {
    this.settings = settings;
    this.sink = sink;
    this.ids = new Ids(sink);
    this.bots = new Bots(settings);
    this.eventNames = new EventNames(settings.kinds());
    this.commerce = new EnrichedCommerce(ids);
    this.times = new TimeParser(settings.timeFormat(), ZoneOffset.UTC);
    this.extras = new Extras(settings, sink::warn);
    this.pagesNameTouches =
        Stream.of(settings.campaignFrom(), settings.channelFrom())
            .allMatch(column -> column == null || PAGE_COLUMN.matcher(column).matches());
    for (int position = 0; position < names.size(); position++) {
      String name = names.get(position).strip().toLowerCase(Locale.ROOT);
      // A name in the code then finds its key with no comparison of letters.
      positions.put(name.intern(), position);
      Matcher entity = ENTITY_COLUMN.matcher(name);
      if (entity.matches()) {
        entityColumns.put(entity.group(1), position);
      }
    }
    for (String column : Extras.columnsOf(settings)) {
      positions.put(
          column,
          WantedColumn.required(column, "Check the flag that names it.")
              .positionIn(names, "A Snowplow event"));
    }
  }

  /**
   * Whether a line has the width of an enriched event, and a platform or a collector's time where
   * one has it. A pixel need not name its platform.
   */
  public static boolean isEvent(String line) {
    List<String> cells = new LineCells(line);
    return cells.size() == EnrichedColumns.NAMES.size()
        && (unquoted(cells.get(1)).matches("[a-z]{2,8}")
            || cells.get(3).matches("\\d{4}-\\d\\d-\\d\\d [\\d:.]+"));
  }

  /** Gives the sink a line of 131 cells. */
  public void parse(RawRow line) {
    LineCells cells = new LineCells(StringUtils.chomp(line.text()));
    if (cells.size() < FEWEST_CELLS || cells.size() > EnrichedColumns.NAMES.size()) {
      sink.reject(
          line,
          cells.size() < FEWEST_CELLS ? RejectReason.SHORT_ROW : RejectReason.LONG_ROW,
          "the row has " + cells.size() + " fields, and an enriched event 131");
    } else {
      List<String> plain =
          isQuoted(cells) ? Lists.transform(cells, EnrichedEvents::unquoted) : cells;
      parse(at -> at < plain.size() ? Strings.emptyToNull(plain.get(at)) : null, line);
    }
  }

  /** Whether a CSV writer saved the line. Snowplow begins no JSON or event type with a quote. */
  private static boolean isQuoted(LineCells cells) {
    boolean isQuoted = cells.startsWithQuote(EventColumn.EVENT.ordinal());
    for (EventColumn column : EnrichedColumns.JSON) {
      isQuoted |= cells.startsWithQuote(column.ordinal());
    }
    return isQuoted;
  }

  private static String unquoted(String cell) {
    if (cell.length() < 2 || cell.charAt(0) != '"' || !cell.endsWith("\"")) {
      return cell;
    }
    String inner = cell.substring(1, cell.length() - 1);
    return inner.replace("\"\"", "").indexOf('"') < 0 ? inner.replace("\"\"", "\"") : cell;
  }

  /** With what gives the cell at a position, or null for an empty one. */
  void parse(IntFunction<@Nullable String> cells, RawRow raw) {
    EnrichedRow row = new EnrichedRow(positions, entityColumns, cells);
    Event event;
    String userAgent;
    try {
      event = toEvent(row);
      userAgent = row.text("useragent");
    } catch (BadRowException bad) {
      sink.reject(raw, bad.reason(), bad.detail());
      return;
    }
    bots.pass(event, userAgent, () -> isMarkedAsRobot(row), raw, sink);
  }

  /** Entities that cannot be read mark nothing, and cost no event that does not need them. */
  private static boolean isMarkedAsRobot(EnrichedRow row) {
    try {
      JsonNode listed = row.entity("com.iab.snowplow/spiders_and_robots");
      return Boolean.parseBoolean(field(listed, "spiderOrRobot", "spider_or_robot"))
          || Strings.nullToEmpty(
                  field(row.entity("nl.basjes/yauaa_context"), "deviceClass", "device_class"))
              .startsWith("Robot");
    } catch (BadRowException unreadable) {
      return false;
    }
  }

  private Event toEvent(EnrichedRow row) {
    String timeColumn =
        row.text("derived_tstamp") == null && row.text("collector_tstamp") != null
            ? "collector_tstamp"
            : "derived_tstamp";
    long time = times.parse(timeColumn, row.text(timeColumn));
    String type = Strings.nullToEmpty(row.text("event")).toLowerCase(Locale.ROOT);
    Event.Builder event =
        extras
            .start(time, row.text("app_id"))
            .eventId(ids.read("event_id", row.text("event_id")))
            .sourceFingerprint(fingerprint(row))
            .userId(ids.user(row.text("user_id")))
            .pageName(row.text("page_title"))
            .referrer(row.text("page_referrer"))
            .device(deviceOf(row))
            .country(Countries.read(row.text("geo_country")))
            .insideReferrer("internal".equals(row.text("refr_medium")))
            .mayBeCarried(
                type.equals("page_ping") || (!type.equals("page_view") && pagesNameTouches));
    setVisitor(row, event);
    event.name(nameOf(row, type));
    switch (type) {
      case "page_view" -> event.kind(EventKind.PAGE_VIEW).pageView(pageView(row, time));
      case "page_ping" -> event.kind(EventKind.PING).pageView(pageView(row, time));
      case "transaction" -> commerce.readTransaction(row, event);
      case "transaction_item" -> commerce.readItem(row, event);
      case "unstruct" -> readSelfDescribing(row, event);
      default -> event.kind(EventKind.OTHER);
    }
    extras.setTouch(
        row::text,
        new RowTags(row.text("mkt_campaign"), row.text("mkt_medium"), row.text("mkt_source")),
        row.text("page_url"),
        event);
    extras.setKept(row::text, event);
    String goal = settings.goal();
    if (goal != null
        && (goal.equals(row.text("event_name")) || goal.equals(row.text("se_action")))) {
      event.goal(goal);
    }
    Event built = event.build();
    Meaning chosen = eventNames.chosen(built.name());
    return chosen == null ? built : withMeaning(built, chosen);
  }

  private @Nullable Device deviceOf(EnrichedRow row) {
    Device told = devices.of(row.text("dvce_type"), row.text("useragent"));
    return told == null && "mob".equals(row.text("platform")) ? Device.MOBILE : told;
  }

  /** Apps have no cookie, and send both ids in an entity. */
  private void setVisitor(EnrichedRow row, Event.Builder event) {
    String visitor = ids.read("visitor_id", row.text("domain_userid"));
    String session = ids.read("session_id", row.text("domain_sessionid"));
    if (visitor == null) {
      JsonNode app = row.entity("com.snowplowanalytics.snowplow/client_session");
      visitor = ids.read("visitor_id", field(app, "userId", "user_id"));
      session =
          session != null ? session : ids.read("session_id", field(app, "sessionId", "session_id"));
    }
    event.visitorId(visitor).sourceSessionId(session);
  }

  /** Some warehouses' loaders respell an entity's keys. */
  private static @Nullable String field(JsonNode entity, String key, String inSnakeCase) {
    return JsonTrees.text(entity.path(entity.has(key) ? key : inSnakeCase));
  }

  /** Every structured event has one {@code event_name}, so its action says more. */
  private static @Nullable String nameOf(EnrichedRow row, String type) {
    return Nulls.first(
        type.equals("struct") ? row.text("se_action") : null,
        row.text("event_name"),
        row.text("event"));
  }

  private void readSelfDescribing(EnrichedRow row, Event.Builder event) {
    JsonNode screen = row.entity("com.snowplowanalytics.mobile/screen_view");
    screen =
        screen.isMissingNode() ? row.entity("com.snowplowanalytics.snowplow/screen_view") : screen;
    if (screen.isMissingNode() && !"screen_view".equals(row.text("event_name"))) {
      commerce.readAction(row, event);
    } else {
      event
          .kind(EventKind.PAGE_VIEW)
          .name("screen_view")
          .pageName(Nulls.first(JsonTrees.text(screen.path("name")), row.text("page_title")));
    }
  }

  private static Event withMeaning(Event event, Meaning meaning) {
    return event.toBuilder()
        .kind(meaning.kind(event.revenue()))
        .quantity(meaning.signed(event.quantity()))
        .revenue(meaning.signed(event.revenue()))
        .items(
            event.items().stream()
                .map(
                    item ->
                        new LineItem(
                            item.productId(),
                            meaning.signed(item.quantity()),
                            meaning.signed(item.revenue())))
                .toList())
        .build();
  }

  private static String fingerprint(EnrichedRow row) {
    String own = row.text("event_fingerprint");
    return own != null
        ? own
        : String.join("\t", Lists.transform(CONTENT, name -> String.valueOf(row.text(name))));
  }

  private @Nullable PageView pageView(EnrichedRow row, long time) {
    String id = JsonTrees.text(row.entity("com.snowplowanalytics.snowplow/web_page").path("id"));
    return id == null ? null : new PageView(id, deviceTime(row, time));
  }

  /** It only places a ping in its heartbeat, so a clock that was never set costs no event. */
  private long deviceTime(EnrichedRow row, long time) {
    String created = row.text("dvce_created_tstamp");
    try {
      return created == null ? time : times.parse("dvce_created_tstamp", created);
    } catch (BadRowException unusable) {
      return time;
    }
  }
}
