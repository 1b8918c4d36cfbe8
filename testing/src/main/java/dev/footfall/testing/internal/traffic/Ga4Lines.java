package dev.footfall.testing.internal.traffic;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.footfall.testing.internal.traffic.Action.Kind;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;

/** Writes actions as rows of GA4's BigQuery export, in which 64-bit integers are strings. */
final class Ga4Lines {
  /** The rows' types, for DuckDB. */
  static final String COLUMNS =
      """
      {event_date: 'VARCHAR', event_timestamp: 'BIGINT', event_name: 'VARCHAR', stream_id: 'VARCHAR',
       user_pseudo_id: 'VARCHAR', user_id: 'VARCHAR',
       batch_page_id: 'BIGINT', batch_ordering_id: 'BIGINT', batch_event_index: 'BIGINT',
       event_params: 'STRUCT(key VARCHAR, value STRUCT(string_value VARCHAR, int_value BIGINT,
         float_value DOUBLE, double_value DOUBLE))[]',
       collected_traffic_source: 'STRUCT(manual_source VARCHAR, manual_medium VARCHAR,
         manual_campaign_name VARCHAR, gclid VARCHAR, dclid VARCHAR)',
       ecommerce: 'STRUCT(transaction_id VARCHAR, purchase_revenue DOUBLE, refund_value DOUBLE)',
       items: 'STRUCT(item_id VARCHAR, item_name VARCHAR, price DOUBLE, quantity BIGINT,
         item_revenue DOUBLE, item_refund DOUBLE)[]'}""";

  private Ga4Lines() {}

  /** A visit's first page comes in one batch with the event that GA4 adds. */
  static List<String> of(Action action) {
    return action.step() == 0
        ? List.of(row(action, "session_start", 1), row(action, action.kind().ga4, 2))
        : List.of(row(action, action.kind().ga4, 1));
  }

  private static String row(Action action, String name, int indexInBatch) {
    ObjectNode row =
        JsonNodeFactory.instance
            .objectNode()
            .put(
                "event_date",
                DateTimeFormatter.BASIC_ISO_DATE.format(
                    LocalDate.ofInstant(action.time(), ZoneOffset.UTC)))
            .put("event_timestamp", action.time().toEpochMilli() + "000")
            .put("event_name", name)
            .put("stream_id", "1001")
            .put("user_pseudo_id", action.visitor())
            .put("user_id", action.user())
            .put("batch_page_id", action.session() + "000")
            .put("batch_ordering_id", Integer.toString(action.step() + 1))
            .put("batch_event_index", Integer.toString(indexInBatch));
    ArrayNode parameters = row.putArray("event_params");
    add(parameters, "ga_session_id", "int", action.session());
    add(parameters, "page_location", "string", action.url());
    add(parameters, "page_title", "string", action.title());
    add(parameters, "page_referrer", "string", action.referrer());
    add(parameters, "session_engaged", "string", action.step() > 0 ? 1 : 0);
    add(parameters, "engaged_session_event", "int", 1);
    add(parameters, "engagement_time_msec", "int", action.step() > 0 ? action.id() >>> 52 : "");
    add(parameters, "currency", "string", action.lines().isEmpty() ? "" : "USD");
    addSource(action, row.putObject("collected_traffic_source"));
    addEcommerce(action, row);
    return row.toString();
  }

  /** GA4 exports an ad's click that has no tags as organic. */
  private static void addSource(Action action, ObjectNode source) {
    Landing landing = action.landing();
    if (action.hasTags()) {
      source
          .put("manual_source", landing.source())
          .put("manual_medium", landing.medium().isEmpty() ? null : landing.medium())
          .put("manual_campaign_name", landing.campaign());
    } else if (action.referrer().startsWith("https://www.google.")) {
      source
          .put("manual_source", "google")
          .put("manual_medium", "organic")
          .put("manual_campaign_name", "(organic)");
    }
  }

  private static void addEcommerce(Action action, ObjectNode row) {
    boolean isOrder = action.kind() == Kind.ORDER;
    boolean isRefund = action.kind() == Kind.REFUND;
    row.putObject("ecommerce")
        .put("transaction_id", isOrder || isRefund ? action.orderId() : "(not set)")
        .put("purchase_revenue", isOrder ? action.total() : null)
        .put("refund_value", isRefund ? action.total() : null);
    ArrayNode items = row.putArray("items");
    for (Action.Line line : action.lines()) {
      items
          .addObject()
          .put("item_id", line.product().id())
          .put("item_name", line.product().page().name())
          .put("price", line.price())
          .put("quantity", Integer.toString(line.quantity()))
          .put("item_revenue", isOrder ? line.total() : null)
          .put("item_refund", isRefund ? line.total() : null);
    }
  }

  private static void add(ArrayNode parameters, String key, String type, Object value) {
    if (!value.toString().isEmpty()) {
      parameters
          .addObject()
          .put("key", key)
          .putObject("value")
          .put(type + "_value", value.toString());
    }
  }
}
