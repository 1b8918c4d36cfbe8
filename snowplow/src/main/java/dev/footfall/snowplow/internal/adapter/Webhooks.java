package dev.footfall.snowplow.internal.adapter;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.collect.ImmutableMap;
import dev.footfall.snowplow.CollectorPayload;
import dev.footfall.snowplow.internal.adapter.Webhook.Body;
import dev.footfall.snowplow.internal.bad.Refusal;
import dev.footfall.snowplow.internal.iglu.SchemaKey;
import dev.footfall.snowplow.internal.text.Jsons;
import dev.footfall.snowplow.internal.text.Queries;
import dev.footfall.snowplow.internal.text.Timestamps;
import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** The services whose webhooks are built in: where each has its items, and their types' schemas. */
final class Webhooks {
  private static final Body JSON_ARRAY = new Body(Adapter::jsonBody, array -> array);
  private static final Pattern BRACKETS = Pattern.compile("]?[\\[\\]]");
  private static final Pattern PYTHON_TUPLE = Pattern.compile("\\(u'.+',\\)");
  private static final Pattern OLARK_TIME = Pattern.compile("(\\d{1,11})(?:\\.(\\d*))?");
  private static final Set<String> MARKETO_TIMES =
      Set.of(
          "acquisition_date",
          "created_at",
          "datetime",
          "email_suspended_at",
          "last_interesting_moment_date",
          "last_referred_enrollment",
          "last_referred_visit",
          "updated_at");

  static final ImmutableMap<String, Adapter> BY_PATH =
      ImmutableMap.copyOf(
          Map.ofEntries(
              webhook(
                  "com.callrail/v1",
                  Body.one(Webhooks::callRail),
                  item -> "call",
                  "call=call_complete/1-0-2",
                  item -> item),
              webhook(
                  "com.hubspot/v1",
                  JSON_ARRAY,
                  at("/subscriptionType"),
                  """
                  contact.creation=contact_creation contact.deletion=contact_deletion contact.propertyChange=contact_change
                  company.creation=company_creation company.deletion=company_deletion company.propertyChange=company_change
                  deal.creation=deal_creation deal.deletion=deal_deletion deal.propertyChange=deal_change""",
                  item ->
                      Items.change(item, "occurredAt", Items::timeOfMillis)
                          .without("subscriptionType")),
              webhook(
                  "com.mailchimp/v1",
                  Body.one(Webhooks::mailchimp),
                  at("/type"),
                  """
                  subscribe unsubscribe campaign=campaign_sending_status cleaned=cleaned_email
                  upemail=email_address_change profile=profile_update""",
                  item -> Items.change(item, "fired_at", Items::timeOfText)),
              webhook(
                  "com.mailgun/v1",
                  Body.one(Adapter::jsonBody),
                  at("/event-data/event"),
                  """
                  bounced=message_bounced clicked=message_clicked complained=message_complained opened=message_opened
                  delivered=message_delivered dropped=message_dropped unsubscribed=recipient_unsubscribed""",
                  Webhooks::mailgun),
              webhook(
                  "com.mandrill/v1",
                  new Body(
                      request -> jsonIn(Adapter.formBody(request), "mandrill_events"),
                      array -> "mandrill_events=" + URLEncoder.encode(array, UTF_8)),
                  at("/event"),
                  """
                  send=message_sent delivered=message_delivered reject=message_rejected deferral=message_delayed/1-0-1
                  hard_bounce=message_bounced/1-0-1 soft_bounce=message_soft_bounced/1-0-1 open=message_opened/1-0-1
                  click=message_clicked/1-0-1 spam=message_marked_as_spam/1-0-1 unsub=recipient_unsubscribed/1-0-1""",
                  item -> Items.withTimes(item.without("event"), "ts")),
              webhook(
                  "com.marketo/v1",
                  Body.one(request -> Adapter.json("body", Adapter.body(request))),
                  item -> "event",
                  "event=event/2-0-0",
                  item ->
                      Items.changeEach(
                          item,
                          (name, value) ->
                              MARKETO_TIMES.contains(name) ? Items.timeOfText(value) : value)),
              webhook(
                  "com.olark/v1",
                  Body.one(request -> jsonIn(Adapter.formBody(request), "data")),
                  item -> item.has("operators") ? "transcript" : "offline_message",
                  "transcript offline_message",
                  Webhooks::olark),
              webhook(
                  "com.pagerduty/v1",
                  new Body(
                      request -> Adapter.jsonBody(request).path("messages"),
                      array -> "{\"messages\":" + array + "}"),
                  at("/type"),
                  """
                  incident.trigger=incident incident.acknowledge=incident incident.unacknowledge=incident
                  incident.resolve=incident incident.assign=incident incident.escalate=incident incident.delegate=incident""",
                  item -> Items.changeEach(item, Webhooks::pagerDuty)),
              webhook(
                  "com.pingdom/v1",
                  Body.one(Webhooks::pingdom),
                  at("/action"),
                  "assign=incident_assign notify_user=incident_notify_user notify_of_close=incident_notify_of_close",
                  item -> item.without("action")),
              webhook(
                  "com.sendgrid/v3",
                  new Body(Webhooks::sendGrid, array -> array),
                  at("/event"),
                  """
                  processed/3-0-0 dropped/3-0-0 delivered/3-0-0 deferred/3-0-0 bounce/3-0-0 open/3-0-0 click/3-0-0
                  spamreport/3-0-0 unsubscribe/3-0-0 group_unsubscribe/3-0-0 group_resubscribe/3-0-0""",
                  item -> Items.withTimes(item.without("event"), "timestamp")),
              webhook(
                  "com.statusgator/v1",
                  Body.one(request -> Items.of(Adapter.formBody(request))),
                  item -> "status_change",
                  "status_change",
                  Items::camelCased),
              webhook(
                  "com.unbounce/v1",
                  Body.one(Webhooks::unbounce),
                  item -> "form_post",
                  "form_post",
                  Items::camelCased)));

  private Webhooks() {}

  /**
   * A row of the table. Its schemas have the path's vendor.
   *
   * @param types each as {@code [TYPE=]SCHEMA[/VERSION]}. The type is by default the schema's name,
   *     and the version 1-0-0
   */
  private static Map.Entry<String, Adapter> webhook(
      String path,
      Body body,
      Function<ObjectNode, String> typeOf,
      String types,
      Webhook.Tidy tidy) {
    Map<String, SchemaKey> schemas = new LinkedHashMap<>();
    for (String type : Splitter.on(CharMatcher.whitespace()).split(types)) {
      String schema = type.substring(type.indexOf('=') + 1);
      String name = StringUtils.substringBefore(schema, '/');
      schemas.put(
          type.contains("=") ? StringUtils.substringBefore(type, '=') : name,
          SchemaKey.of(
              StringUtils.substringBefore(path, '/'),
              name,
              schema.contains("/") ? StringUtils.substringAfter(schema, '/') : "1-0-0"));
    }
    return Map.entry(path, new Webhook(body, typeOf, schemas, tidy));
  }

  private static Function<ObjectNode, String> at(String pointer) {
    return item -> item.at(pointer).asText("");
  }

  private static JsonNode jsonIn(List<Queries.Pair> form, String field) throws Refusal {
    return Adapter.json(field, Queries.values(form).getOrDefault(field, ""));
  }

  private static void require(JsonNode item, String... names) throws Refusal {
    for (String name : names) {
      if (!item.hasNonNull(name)) {
        throw Refusal.expected(name, null, "must be set");
      }
    }
  }

  private static JsonNode callRail(CollectorPayload request) throws Refusal {
    if (Strings.isNullOrEmpty(request.query())) {
      throw Refusal.expected("querystring", null, "must not be empty");
    }
    ObjectNode call = Items.ofQuery(request);
    Items.change(call, "first_call", Items::flag);
    Items.change(call, "answered", Items::flag);
    Items.change(call, "duration", Items::integer);
    return Items.change(call, "datetime", Items::timeOfText);
  }

  /** Its form nests by keys such as {@code data[merges][FNAME]}. */
  private static JsonNode mailchimp(CollectorPayload request) throws Refusal {
    Map<String, String> fields = Adapter.query(request);
    fields.putAll(Queries.values(Adapter.formBody(request)));
    ObjectNode item = Jsons.object();
    for (Map.Entry<String, String> field : fields.entrySet()) {
      List<String> keys =
          Splitter.on(BRACKETS).splitToList(StringUtils.stripEnd(field.getKey(), "[]"));
      if (keys.size() > Jsons.DEEPEST) {
        throw Refusal.expected(
            "body", field.getKey(), "must nest at most " + Jsons.DEEPEST + " deep");
      }
      ObjectNode parent = item;
      for (String key : keys.subList(0, keys.size() - 1)) {
        parent = parent.get(key) instanceof ObjectNode known ? known : parent.putObject(key);
      }
      parent.put(keys.get(keys.size() - 1), field.getValue());
    }
    return Items.withoutTrackerParameters(item);
  }

  /** The event is its data together with its signature, whose time it takes. */
  private static JsonNode mailgun(ObjectNode body) throws Refusal {
    JsonNode signature = body.path("signature");
    require(signature, "timestamp", "token", "signature");
    ObjectNode event = signature.deepCopy();
    event.setAll((ObjectNode) body.get("event-data"));
    event.set("timestamp", signature.get("timestamp"));
    ObjectNode renamed = (ObjectNode) Items.camelCased(event);
    Items.change(renamed, "attachmentCount", Items::integer);
    return Items.withTimes(renamed.remove(List.of("event", "bodyPlain")), "timestamp");
  }

  /** Its messages' times are epoch seconds with a fraction, as text. */
  private static JsonNode olark(ObjectNode chat) throws Refusal {
    for (JsonNode message : chat.path("items")) {
      String time = message.path("timestamp").textValue();
      if (time != null) {
        Matcher parts = OLARK_TIME.matcher(time);
        if (!parts.matches()) {
          throw Refusal.expected("timestamp", time, "must be epoch seconds");
        }
        String millis = (Strings.nullToEmpty(parts.group(2)) + "000").substring(0, 3);
        ((ObjectNode) message)
            .put("timestamp", Timestamps.iso(Long.parseLong(parts.group(1) + millis)));
      }
    }
    return Items.camelCased(chat);
  }

  private static JsonNode pagerDuty(String name, JsonNode value) {
    String text = value.textValue();
    if (text == null) {
      return value;
    } else if (text.equals("null")) {
      return NullNode.getInstance();
    }
    return switch (name) {
      case "type" -> TextNode.valueOf(text.replace("incident.", ""));
      // The plus of the offset arrives as a space.
      case "created_on", "last_status_change_on" ->
          TextNode.valueOf(text.replaceFirst(" 00:00$", "+00:00"));
      default -> value;
    };
  }

  private static JsonNode pingdom(CollectorPayload request) throws Refusal {
    List<Queries.Pair> query = Adapter.queryPairs(request);
    for (Queries.Pair pair : query) {
      if (PYTHON_TUPLE.matcher(Strings.nullToEmpty(pair.value())).matches()) {
        throw Refusal.expected(
            pair.name(), pair.value(), "must be a plain value, not a Python tuple");
      }
    }
    return jsonIn(query, "message");
  }

  /** SendGrid may repeat an event, and the last stands. Items with no id are all kept. */
  private static JsonNode sendGrid(CollectorPayload request) throws Refusal {
    JsonNode items = Adapter.jsonBody(request);
    Map<Object, JsonNode> kept = new LinkedHashMap<>();
    for (JsonNode item : items) {
      kept.put(
          item.hasNonNull("sg_event_id") ? item.get("sg_event_id").toString() : new Object(), item);
    }
    return items.isArray() ? Jsons.array().addAll(kept.values()) : items;
  }

  /** Its form has the visitor's answers twice, as JSON and as XML. */
  private static JsonNode unbounce(CollectorPayload request) throws Refusal {
    List<Queries.Pair> form = Adapter.formBody(request);
    ObjectNode post = Jsons.object();
    Queries.values(form).forEach(post::put);
    require(post, "page_id", "page_name", "variant", "page_url");
    post.set("data.json", jsonIn(form, "data.json"));
    return post.without("data.xml");
  }
}
