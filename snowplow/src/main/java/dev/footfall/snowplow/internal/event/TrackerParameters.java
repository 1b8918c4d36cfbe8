package dev.footfall.snowplow.internal.event;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import com.google.common.primitives.Longs;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.footfall.enriched.internal.CellType;
import dev.footfall.enriched.internal.EnrichedColumns;
import dev.footfall.enriched.internal.EventColumn;
import dev.footfall.snowplow.CollectorPayload;
import dev.footfall.snowplow.RawEvent;
import dev.footfall.snowplow.internal.bad.Refusal;
import dev.footfall.snowplow.internal.text.Base64s;
import dev.footfall.snowplow.internal.text.Jsons;
import dev.footfall.snowplow.internal.text.Timestamps;
import dev.footfall.snowplow.internal.text.Uuids;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Fills an event's columns from its request and its tracker's parameters. */
public final class TrackerParameters {
  private static final Map<String, String> EVENTS =
      Map.of(
          "pv",
          "page_view",
          "pp",
          "page_ping",
          "se",
          "struct",
          "ev",
          "struct",
          "ue",
          "unstruct",
          "tr",
          "transaction",
          "ti",
          "transaction_item");
  public static final List<String> PLATFORMS =
      List.of("web", "mob", "pc", "srv", "app", "tv", "cnsl", "iot", "headset");
  private static final CharMatcher ADDRESS_END = CharMatcher.anyOf(",| ");

  /** Parameters that convert by their column's type. Of two for one column, the later wins. */
  private static final ImmutableList<Map.Entry<String, EventColumn>> PLAIN =
      columns(
          """
          aid:app_id tna:name_tracker tv:v_tracker cv:v_collector uid:user_id duid:domain_userid
          fp:user_fingerprint nuid:network_userid tnuid:network_userid tid:txn_id vid:domain_sessionidx
          url:page_url page:page_title refr:page_referrer ua:useragent lang:br_lang cd:br_colordepth
          tz:os_timezone cs:doc_charset cookie:br_cookies
          f_pdf:br_features_pdf f_fla:br_features_flash f_java:br_features_java f_dir:br_features_director
          f_qt:br_features_quicktime f_realp:br_features_realplayer f_wma:br_features_windowsmedia
          f_gears:br_features_gears f_ag:br_features_silverlight
          pp_mix:pp_xoffset_min pp_max:pp_xoffset_max pp_miy:pp_yoffset_min pp_may:pp_yoffset_max
          ev_ca:se_category ev_ac:se_action ev_la:se_label ev_pr:se_property ev_va:se_value
          se_ca:se_category se_ac:se_action se_la:se_label se_pr:se_property se_va:se_value
          tr_id:tr_orderid tr_af:tr_affiliation tr_tt:tr_total tr_tx:tr_tax tr_sh:tr_shipping
          tr_ci:tr_city tr_st:tr_state tr_co:tr_country tr_cu:tr_currency
          ti_id:ti_orderid ti_sk:ti_sku ti_na:ti_name ti_nm:ti_name ti_ca:ti_category ti_pr:ti_price
          ti_qu:ti_quantity ti_cu:ti_currency""");

  private final EventDraft event;
  private final Map<String, String> parameters;
  private final List<Refusal> faults = new ArrayList<>();
  private @Nullable JsonNode contexts;
  private @Nullable JsonNode unstructEvent;

  private TrackerParameters(EventDraft event) {
    this.event = event;
    this.parameters = event.raw().parameters();
  }

  /** Converts all that it can, and notes every fault. */
  public static TrackerParameters convert(EventDraft event) {
    TrackerParameters converted = new TrackerParameters(event);
    converted.fromRequest();
    converted.kind();
    converted.plain();
    converted.identity();
    converted.times();
    converted.size("res", EventColumn.DVCE_SCREENWIDTH, EventColumn.DVCE_SCREENHEIGHT);
    converted.size("vp", EventColumn.BR_VIEWWIDTH, EventColumn.BR_VIEWHEIGHT);
    converted.size("ds", EventColumn.DOC_WIDTH, EventColumn.DOC_HEIGHT);
    converted.contexts = converted.json("co", "cx");
    converted.unstructEvent = converted.json("ue_pr", "ue_px");
    return converted;
  }

  /** The column that a parameter fills with its own value; null if there is none. */
  public static @Nullable EventColumn columnOf(String parameter) {
    return switch (parameter) {
      case "ip" -> EventColumn.USER_IPADDRESS;
      case "sid" -> EventColumn.DOMAIN_SESSIONID;
      case "co", "cx" -> EventColumn.CONTEXTS;
      case "ue_pr", "ue_px" -> EventColumn.UNSTRUCT_EVENT;
      default ->
          PLAIN.stream()
              .filter(target -> target.getKey().equals(parameter))
              .map(Map.Entry::getValue)
              .findAny()
              .orElse(null);
    };
  }

  public List<Refusal> faults() {
    return faults;
  }

  /** Parsed, but not yet validated. */
  public @Nullable JsonNode contexts() {
    return contexts;
  }

  /** Parsed, but not yet validated. */
  public @Nullable JsonNode unstructEvent() {
    return unstructEvent;
  }

  /** The collector's time, less how long the device held the event. */
  public static long derivedTime(
      long collected, @Nullable Long created, @Nullable Long sent, @Nullable Long actual) {
    if (actual != null) {
      return actual;
    }
    return created != null && sent != null && created < sent
        ? collected - (sent - created)
        : collected;
  }

  private void fromRequest() {
    CollectorPayload request = event.raw().request();
    event.set(EventColumn.V_COLLECTOR, request.collector());
    event.set(EventColumn.USER_IPADDRESS, request.ipAddress());
    event.set(EventColumn.USERAGENT, request.userAgent());
    event.set(EventColumn.NETWORK_USERID, request.networkUserId());
    if (request.collector() == null) {
      faults.add(Refusal.expected("v_collector", null, "must be set"));
    }
  }

  private void kind() {
    String code = parameters.get("e");
    String name = code == null ? null : EVENTS.get(code);
    if (name == null) {
      faults.add(Refusal.expected("e", code, "must be pv, pp, se, ue, tr or ti"));
    }
    event.set(EventColumn.EVENT, name);
    String platform = parameters.get("p");
    if (platform == null || PLATFORMS.contains(platform)) {
      event.set(EventColumn.PLATFORM, platform);
    } else {
      faults.add(Refusal.expected("p", platform, "must be one of " + String.join(", ", PLATFORMS)));
    }
  }

  private void plain() {
    for (Map.Entry<String, EventColumn> target : PLAIN) {
      String value = parameters.get(target.getKey());
      if (value != null) {
        CellType type = target.getValue().type();
        String cell = CellValues.normalize(type, value);
        if (cell == null && (type == CellType.FLAG || !value.equals("null"))) {
          faults.add(Refusal.expected(target.getKey(), value, "must be " + type.description()));
        }
        event.set(target.getValue(), cell);
      }
    }
  }

  private void identity() {
    RawEvent raw = event.raw();
    event.set(
        EventColumn.EVENT_ID,
        parameters.containsKey("eid")
            ? uuid("eid")
            : Uuids.derived(raw.request().id() + "-" + raw.index()));
    event.set(EventColumn.DOMAIN_SESSIONID, uuid("sid"));
    String address = parameters.get("ip");
    if (address != null) {
      int end = ADDRESS_END.indexIn(address);
      event.set(EventColumn.USER_IPADDRESS, end < 0 ? address : address.substring(0, end));
    }
  }

  private @Nullable String uuid(String name) {
    String value = parameters.get(name);
    String id = value == null ? null : Uuids.canonical(value);
    if (value != null && id == null) {
      faults.add(Refusal.expected(name, value, "must be a UUID"));
    }
    return id;
  }

  private void times() {
    Long created = time("dtm", parameters.get("dtm"), EventColumn.DVCE_CREATED_TSTAMP);
    Long sent = time("stm", parameters.get("stm"), EventColumn.DVCE_SENT_TSTAMP);
    Long actual = time("ttm", parameters.get("ttm"), EventColumn.TRUE_TSTAMP);
    Long collected =
        time(
            "collector_tstamp",
            Objects.toString(event.raw().request().timestamp(), ""),
            EventColumn.COLLECTOR_TSTAMP);
    if (collected != null) {
      time(
          "derived_tstamp",
          Long.toString(derivedTime(collected, created, sent, actual)),
          EventColumn.DERIVED_TSTAMP);
    }
  }

  @CanIgnoreReturnValue
  private @Nullable Long time(String name, @Nullable String value, EventColumn column) {
    try {
      return value == null ? null : setTime(event, column, name, value);
    } catch (Refusal refusal) {
      faults.add(refusal);
      return null;
    }
  }

  @CanIgnoreReturnValue
  static long setTime(EventDraft event, EventColumn column, String name, String value)
      throws Refusal {
    Long millis = Longs.tryParse(value);
    if (millis == null || !Timestamps.isInRange(millis)) {
      throw Refusal.expected(name, value, "must be epoch milliseconds, in the years 0 to 9999");
    }
    event.set(column, Timestamps.format(millis));
    return millis;
  }

  private void size(String name, EventColumn width, EventColumn height) {
    String value = parameters.get(name);
    if (value != null) {
      int cross = value.indexOf('x');
      boolean hasForm = cross > 0 && value.indexOf('-') < 0 && value.indexOf('+') < 0;
      String across =
          hasForm ? CellValues.normalize(CellType.INTEGER, value.substring(0, cross)) : null;
      String down =
          hasForm ? CellValues.normalize(CellType.INTEGER, value.substring(cross + 1)) : null;
      if (across == null || down == null) {
        faults.add(Refusal.expected(name, value, "must be a size, such as 1024x768"));
      }
      event.set(width, across);
      event.set(height, down);
    }
  }

  /** The base64 form wins, as it does in the redirect adapter. */
  private @Nullable JsonNode json(String plainName, String encodedName) {
    String name = parameters.containsKey(encodedName) ? encodedName : plainName;
    String value = parameters.get(name);
    if (value == null) {
      return null;
    }
    try {
      if (name.equals(plainName)) {
        return Jsons.parse(value);
      }
      String decoded = Base64s.decodeText(value);
      if (decoded != null) {
        return Jsons.parse(decoded);
      }
      faults.add(Refusal.expected(name, value, "must be UTF-8 in base64"));
    } catch (Jsons.NotJsonException e) {
      faults.add(Refusal.expected(name, value, e.reason()));
    }
    return null;
  }

  private static ImmutableList<Map.Entry<String, EventColumn>> columns(String pairs) {
    return Splitter.on(CharMatcher.whitespace())
        .withKeyValueSeparator(':')
        .split(pairs)
        .entrySet()
        .stream()
        .map(
            pair ->
                Map.entry(pair.getKey(), requireNonNull(EnrichedColumns.named(pair.getValue()))))
        .collect(ImmutableList.toImmutableList());
  }
}
