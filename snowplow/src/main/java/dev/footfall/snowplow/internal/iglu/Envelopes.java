package dev.footfall.snowplow.internal.iglu;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Maps;
import dev.footfall.snowplow.internal.bad.Refusal;
import dev.footfall.snowplow.internal.text.Jsons;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * The wrappers of the tracker protocol: {@code payload_data}, {@code contexts} and {@code
 * unstruct_event}. They are part of the protocol, so they are checked here and need no repository.
 */
public final class Envelopes {
  public static final SchemaKey CONTEXTS = SchemaKey.of(SchemaKey.SNOWPLOW, "contexts", "1-0-1");
  public static final SchemaKey UNSTRUCT_EVENT =
      SchemaKey.of(SchemaKey.SNOWPLOW, "unstruct_event", "1-0-0");

  /** The parameters that each version of payload_data adds to the one before. */
  private static final List<String> ADDED =
      List.of(
          """
          e p tv tna aid eid tid dtm tz duid nuid uid vid ip fp mac url page refr co cx ue_na ue_pr ue_px \
          res vp ds cd cs lang ctype cookie f_ag f_dir f_fla f_gears f_java f_pdf f_qt f_realp f_wma \
          pp_max pp_may pp_mix pp_miy ad_ad ad_ba ad_ca ad_uid sa sn sp st se_ac se_ca se_la se_pr se_va \
          tr_af tr_ci tr_co tr_cu tr_id tr_sh tr_st tr_tt tr_tx ti_ca ti_cu ti_id ti_na ti_nm ti_pr ti_qu ti_sk""",
          "ua",
          "tnuid",
          "sid stm",
          "ttm");

  private static final Map<String, Set<String>> PARAMETERS = parametersByVersion();
  private static final List<String> REQUIRED = List.of("e", "p", "tv");

  private Envelopes() {}

  /** Opens a POST's body, whose data is then an array with at least one item. */
  public static Entity payloadData(JsonNode json) throws Refusal {
    Entity batch = open(json, "payload_data", PARAMETERS.keySet());
    if (!batch.data().isArray() || batch.data().isEmpty()) {
      throw invalid(batch, "$", "minItems", "must be an array with at least one event");
    }
    return batch;
  }

  /** The parameters of one of a POST's events. */
  public static Map<String, String> parameters(Entity batch, int index) throws Refusal {
    JsonNode item = batch.data().get(index);
    Set<String> known = PARAMETERS.getOrDefault(batch.schema().version(), Set.of());
    Map<String, String> parameters = Maps.newLinkedHashMapWithExpectedSize(item.size());
    for (Map.Entry<String, JsonNode> member : item.properties()) {
      if (!known.contains(member.getKey())) {
        throw invalid(
            batch,
            "$[" + index + "]." + member.getKey(),
            "additionalProperties",
            "is not a tracker parameter");
      } else if (!member.getValue().isTextual()) {
        throw invalid(batch, "$[" + index + "]." + member.getKey(), "type", "must be a string");
      }
      parameters.put(member.getKey(), member.getValue().textValue());
    }
    for (String name : REQUIRED) {
      if (!parameters.containsKey(name)) {
        throw invalid(batch, "$[" + index + "]." + name, "required", "is missing");
      }
    }
    return parameters;
  }

  public static List<Entity> contexts(JsonNode json) throws Refusal {
    Entity wrapper = open(json, "contexts", List.of("1-0-1", "1-0-0"));
    if (!wrapper.data().isArray()) {
      throw invalid(wrapper, "$", "type", "must be an array");
    } else if (wrapper.data().isEmpty() && wrapper.schema().version().equals("1-0-0")) {
      throw invalid(wrapper, "$", "minItems", "must have an entity");
    }
    List<Entity> entities = new ArrayList<>();
    for (JsonNode item : wrapper.data()) {
      entities.add(inner(wrapper, item));
    }
    return entities;
  }

  public static Entity unstructEvent(JsonNode json) throws Refusal {
    Entity wrapper = open(json, "unstruct_event", List.of("1-0-0"));
    return inner(wrapper, wrapper.data());
  }

  /** The text of a column of entities; null if there are none. */
  public static @Nullable String wrapContexts(List<Entity> entities) {
    if (entities.isEmpty()) {
      return null;
    }
    StringJoiner json =
        new StringJoiner(",", "{\"schema\":\"" + CONTEXTS.uri() + "\",\"data\":[", "]}");
    entities.forEach(entity -> json.add(entity.json()));
    return json.toString();
  }

  public static String wrapUnstructEvent(Entity event) {
    return "{\"schema\":\"" + UNSTRUCT_EVENT.uri() + "\",\"data\":" + event.json() + "}";
  }

  private static Entity open(JsonNode json, String name, Collection<String> versions)
      throws Refusal {
    Entity wrapper = Entity.of(json);
    SchemaKey key = wrapper.schema();
    if (!key.vendor().equals(SchemaKey.SNOWPLOW)
        || !key.name().equals(name)
        || !key.format().equals("jsonschema")
        || !key.version().startsWith("1-0-")) {
      throw new Refusal(
          Jsons.object()
              .put("schemaKey", key.uri())
              .put(
                  "schemaCriterion",
                  "iglu:" + SchemaKey.SNOWPLOW + "/" + name + "/jsonschema/1-0-*"));
    } else if (!versions.contains(key.version())) {
      throw IgluErrors.unresolved(
          key, Jsons.array().add(IgluErrors.lookup(Repository.BUILT_IN.name(), null, 1)));
    }
    return wrapper;
  }

  private static Entity inner(Entity wrapper, JsonNode json) throws Refusal {
    Entity entity = Entity.of(json);
    if (json.size() > 2) {
      throw invalid(
          wrapper, "$", "additionalProperties", "an entity may have only schema and data");
    }
    return entity;
  }

  private static Refusal invalid(Entity wrapper, String path, String keyword, String message) {
    return IgluErrors.invalidData(
        wrapper.schema(), List.of(IgluErrors.report(path, keyword, message)));
  }

  private static Map<String, Set<String>> parametersByVersion() {
    Map<String, Set<String>> versions = new HashMap<>();
    Set<String> names = new HashSet<>();
    for (String added : ADDED) {
      names.addAll(Splitter.on(' ').splitToList(added));
      versions.put("1-0-" + versions.size(), ImmutableSet.copyOf(names));
    }
    return versions;
  }
}
