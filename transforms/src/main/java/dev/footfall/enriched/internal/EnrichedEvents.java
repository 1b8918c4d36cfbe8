package dev.footfall.enriched.internal;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import dev.footfall.event.Event;
import dev.footfall.event.EventKind;
import dev.footfall.event.PageView;
import dev.footfall.source.internal.BadRowException;
import dev.footfall.source.internal.Bots;
import dev.footfall.source.internal.Extras;
import dev.footfall.source.internal.JsonTrees;
import dev.footfall.source.internal.RawRow;
import dev.footfall.source.internal.RejectReason;
import dev.footfall.source.internal.RowSink;
import dev.footfall.source.internal.SourceSettings;
import dev.footfall.source.internal.Tags;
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
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Turns Snowplow's enriched events into events, exclusions and rejects. It is for one thread. */
public final class EnrichedEvents {
  /** An editor may trim the empty cells at a line's end, which the last two often are. */
  private static final int FEWEST_CELLS = EnrichedColumns.NAMES.size() - 2;

  private static final Pattern ENTITY_COLUMN =
      Pattern.compile("(?:contexts|unstruct_event)_(\\w+?)(?:_\\d+){1,3}");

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
  private final TimeParser times;
  private final Extras extras;
  private final boolean pagesNameTouches;

  /** For rows with the given columns. It refuses flags that name others. */
  public EnrichedEvents(List<String> names, SourceSettings settings, RowSink sink) {
    this.settings = settings;
    this.sink = sink;
    this.times = new TimeParser(settings.timeFormat(), ZoneOffset.UTC);
    this.extras = new Extras(settings, sink::warn);
    this.pagesNameTouches =
        Stream.of(settings.campaignFrom(), settings.channelFrom())
            .allMatch(column -> column == null || PAGE_COLUMN.matcher(column).matches());
    for (int position = 0; position < names.size(); position++) {
      String name = names.get(position).strip().toLowerCase(Locale.ROOT);
      positions.put(name, position);
      Matcher entity = ENTITY_COLUMN.matcher(name);
      if (entity.matches()) {
        positions.putIfAbsent(entity.group(1), position);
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
    List<String> cells = Splitter.on('\t').splitToList(line);
    return cells.size() == EnrichedColumns.NAMES.size()
        && (cells.get(1).matches("[a-z]{2,8}")
            || cells.get(3).matches("\\d{4}-\\d\\d-\\d\\d [\\d:.]+"));
  }

  /** Gives the sink a line of 131 cells. */
  public void parse(RawRow line) {
    List<String> cells = Splitter.on('\t').splitToList(StringUtils.chomp(line.text()));
    if (cells.size() < FEWEST_CELLS || cells.size() > EnrichedColumns.NAMES.size()) {
      sink.reject(
          line,
          cells.size() < FEWEST_CELLS ? RejectReason.SHORT_ROW : RejectReason.LONG_ROW,
          "the row has " + cells.size() + " fields, and an enriched event 131");
    } else {
      parse(at -> at < cells.size() ? Strings.emptyToNull(cells.get(at)) : null, line);
    }
  }

  /** With what gives the cell at a position, or null for an empty one. */
  void parse(IntFunction<@Nullable String> cells, RawRow raw) {
    EnrichedRow row = new EnrichedRow(positions, cells);
    Event event;
    try {
      if (settings.excludeBots() && isBot(row)) {
        sink.exclude(Bots.REASON);
        return;
      }
      event = toEvent(row);
    } catch (BadRowException bad) {
      sink.reject(raw, bad.reason(), bad.detail());
      return;
    }
    sink.event(event, raw);
  }

  private static boolean isBot(EnrichedRow row) {
    return Bots.isBot(row.text("useragent"))
        || row.entity("com.iab.snowplow/spiders_and_robots").path("spiderOrRobot").asBoolean()
        || row.entity("nl.basjes/yauaa_context").path("deviceClass").asText().startsWith("Robot");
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
            .visitorId(row.text("domain_userid"))
            .eventId(row.text("event_id"))
            .sourceFingerprint(fingerprint(row))
            .userId(row.text("user_id"))
            .sourceSessionId(row.text("domain_sessionid"))
            .pageName(row.text("page_title"))
            .referrer(row.text("page_referrer"))
            .insideReferrer("internal".equals(row.text("refr_medium")))
            .mayBeCarried(
                type.equals("page_ping") || (!type.equals("page_view") && pagesNameTouches));
    switch (type) {
      case "page_view" -> event.kind(EventKind.PAGE_VIEW).pageView(pageView(row, time));
      case "page_ping" -> event.kind(EventKind.PING).pageView(pageView(row, time));
      case "transaction" -> EnrichedCommerce.readTransaction(row, event);
      case "transaction_item" -> EnrichedCommerce.readItem(row, event);
      case "unstruct" -> EnrichedCommerce.readAction(row, event);
      default -> event.kind(EventKind.OTHER);
    }
    extras.setTouch(
        row::text,
        new Tags(row.text("mkt_campaign"), row.text("mkt_medium"), row.text("mkt_source")),
        row.text("page_url"),
        event);
    extras.setKept(row::text, event);
    String goal = settings.goal();
    if (goal != null
        && (goal.equals(row.text("event_name")) || goal.equals(row.text("se_action")))) {
      event.goal(goal);
    }
    return event.build();
  }

  private static String fingerprint(EnrichedRow row) {
    String own = row.text("event_fingerprint");
    return own != null ? own : CONTENT.stream().map(row::text).collect(Collectors.joining("\t"));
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
