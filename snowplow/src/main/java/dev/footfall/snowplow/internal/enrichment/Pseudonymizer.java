package dev.footfall.snowplow.internal.enrichment;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.footfall.enriched.internal.EnrichedColumns;
import dev.footfall.enriched.internal.EventColumn;
import dev.footfall.snowplow.internal.config.Setting;
import dev.footfall.snowplow.internal.event.EventDraft;
import dev.footfall.snowplow.internal.event.SchemaColumns;
import dev.footfall.snowplow.internal.iglu.Entity;
import dev.footfall.snowplow.internal.iglu.SchemaKey;
import dev.footfall.snowplow.internal.text.Headers;
import dev.footfall.snowplow.internal.text.Jsons;
import dev.footfall.snowplow.internal.text.Uuids;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** Replaces personal values with salted hashes. */
final class Pseudonymizer {
  private static final SchemaKey TRANSFORMATION =
      SchemaKey.of(SchemaKey.SNOWPLOW, "pii_transformation", "1-0-0");
  private static final SchemaKey PARENT = SchemaKey.of(SchemaKey.SNOWPLOW, "parent_event", "1-0-0");
  private static final List<String> ALLOWED =
      List.of(
          "user_id",
          "user_ipaddress",
          "user_fingerprint",
          "domain_userid",
          "network_userid",
          "domain_sessionid",
          "refr_domain_userid",
          "ip_organization",
          "ip_domain",
          "tr_orderid",
          "ti_orderid",
          "mkt_term",
          "mkt_content",
          "mkt_clickid",
          "se_category",
          "se_action",
          "se_label",
          "se_property");
  private static final List<EventColumn> INHERITED =
      List.of(
          EventColumn.ETL_TSTAMP,
          EventColumn.COLLECTOR_TSTAMP,
          EventColumn.DERIVED_TSTAMP,
          EventColumn.TRUE_TSTAMP,
          EventColumn.V_COLLECTOR,
          EventColumn.V_ETL);

  private final Set<EventColumn> columns = new LinkedHashSet<>();
  private final List<EntityField> fields = new ArrayList<>();
  private final String function;
  private final String salt;
  private final boolean emitsEvents;
  private final boolean anonymousOnly;

  Pseudonymizer(Setting data) {
    data.allowing("vendor", "name", "enabled", "emitEvent", "anonymousOnly", "parameters");
    this.emitsEvents = data.get("emitEvent").isOn();
    this.anonymousOnly = data.get("anonymousOnly").isOn();
    Setting parameters = data.get("parameters").allowing("pii", "strategy");
    Setting strategy =
        parameters
            .get("strategy")
            .allowing("pseudonymize")
            .get("pseudonymize")
            .allowing("hashFunction", "salt");
    this.function =
        strategy
            .get("hashFunction")
            .oneOf(List.of("MD2", "MD5", "SHA-1", "SHA-256", "SHA-384", "SHA-512"));
    this.salt = strategy.get("salt").text();
    for (Setting rule : parameters.get("pii").items()) {
      if (EntityField.namesColumn(rule.allowing("pojo", "json"))) {
        columns.add(
            requireNonNull(
                EnrichedColumns.named(
                    rule.get("pojo").allowing("field").get("field").oneOf(ALLOWED))));
      } else {
        EntityField field = EntityField.of(rule.get("json"));
        if (field.pathText().strip().equals("$")) {
          throw rule.get("json").get("jsonPath").mustBe("a path to strings, such as $.email");
        }
        fields.add(field);
      }
    }
  }

  boolean emitsEvents() {
    return emitsEvents;
  }

  String hash(String value) {
    return new DigestUtils(function).digestAsHex(value + salt);
  }

  /** Whether a rule names the column, or entities in it. */
  boolean covers(EventColumn column) {
    return columns.contains(column) || fields.stream().anyMatch(field -> field.column() == column);
  }

  /** Makes a change to each string that a rule names, in the entities of a column. */
  void replaceIn(EventColumn column, List<Entity> entities, UnaryOperator<String> change) {
    for (EntityField field : fields) {
      if (field.column() == column) {
        entities.replaceAll(entity -> field.replace(entity, change));
      }
    }
  }

  /** Changes the event, and gives the event that lists the changes, if one is wanted. */
  @Nullable EventDraft apply(EventDraft event) {
    if (anonymousOnly && Headers.named(event.raw().request().headers(), "SP-Anonymous").isEmpty()) {
      return null;
    }
    ObjectNode changes = Jsons.object();
    for (EventColumn column : columns) {
      String value = event.get(column);
      if (value != null) {
        event.set(
            column,
            replace(value, changes.withArray("pojo").addObject().put("fieldName", column.label())));
      }
    }
    for (EntityField field : fields) {
      event
          .entities(field.column())
          .replaceAll(
              entity ->
                  field.replace(
                      entity,
                      value ->
                          replace(
                              value,
                              changes
                                  .withArray("json")
                                  .addObject()
                                  .put("fieldName", field.column().label())
                                  .put("jsonPath", field.pathText())
                                  .put("schema", entity.schema().uri()))));
    }
    return emitsEvents && !changes.isEmpty() ? report(event, changes) : null;
  }

  private String replace(String value, ObjectNode change) {
    String hash = hash(value);
    change.put("originalValue", value).put("modifiedValue", hash);
    return hash;
  }

  private EventDraft report(EventDraft parent, ObjectNode changes) {
    ObjectNode data = Jsons.object().set("pii", changes);
    data.putObject("strategy").putObject("pseudonymize").put("hashFunction", function);
    String parentId = parent.get(EventColumn.EVENT_ID);
    EventDraft report = new EventDraft(parent.raw());
    INHERITED.forEach(column -> report.set(column, parent.get(column)));
    report.set(EventColumn.PLATFORM, "srv");
    report.set(EventColumn.EVENT, TRANSFORMATION.name());
    report.set(
        EventColumn.EVENT_ID,
        Uuids.derived("pii-" + parent.raw().request().id() + "-" + parent.raw().index()));
    SchemaColumns.set(report, TRANSFORMATION);
    report.entities(EventColumn.UNSTRUCT_EVENT).add(new Entity(TRANSFORMATION, data));
    report
        .entities(EventColumn.CONTEXTS)
        .add(new Entity(PARENT, Jsons.object().put("parentEventId", parentId)));
    return report;
  }
}
