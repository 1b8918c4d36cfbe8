package dev.footfall.snowplow.internal.enrichment;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.footfall.enriched.internal.EventColumn;
import dev.footfall.snowplow.internal.config.Setting;
import dev.footfall.snowplow.internal.event.EventDraft;
import dev.footfall.snowplow.internal.iglu.Entity;
import dev.footfall.snowplow.internal.iglu.SchemaKey;
import dev.footfall.snowplow.internal.text.Jsons;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Adds {@code bot_detection}: which of the event's other entities take it for a robot's. */
final class BotDetection implements Enrichment {
  private static final SchemaKey SCHEMA =
      SchemaKey.of(SchemaKey.SNOWPLOW, "bot_detection", "1-0-1");
  private static final SchemaKey CLIENT_SIDE =
      SchemaKey.of(SchemaKey.SNOWPLOW, "client_side_bot_detection", "1-0-0");
  private static final Set<String> ROBOTS = Set.of("Robot", "Robot Mobile", "Robot Imitator");

  private final List<Indicator> indicators = new ArrayList<>();

  private record Indicator(
      String name, EventColumn column, SchemaKey schema, Predicate<JsonNode> saysBot) {}

  BotDetection(Setting parameters, Set<EnrichmentKind> enabled, Consumer<String> notes) {
    parameters.allowing("useYauaa", "useIab", "useAsnLookups", "useClientSideDetection");
    if (parameters.get("useClientSideDetection").isOn()) {
      indicators.add(
          new Indicator(
              "clientSideDetection",
              EventColumn.CONTEXTS,
              CLIENT_SIDE,
              data -> data.path("bot").booleanValue()));
    }
    if (isUsable(
        parameters.get("useYauaa"),
        enabled.contains(EnrichmentKind.YAUAA_ENRICHMENT_CONFIG),
        notes)) {
      indicators.add(
          new Indicator(
              "yauaa",
              EventColumn.DERIVED_CONTEXTS,
              Yauaa.CONTEXT,
              data ->
                  ROBOTS.contains(data.path("deviceClass").asText())
                      || ROBOTS.contains(data.path("agentClass").asText())));
    }
    if (isUsable(
        parameters.get("useAsnLookups"), enabled.contains(EnrichmentKind.ASN_LOOKUPS), notes)) {
      indicators.add(
          new Indicator(
              "asnLookups",
              EventColumn.DERIVED_CONTEXTS,
              MaxMindRecords.Asn.SCHEMA,
              data -> data.path("likelyBot").booleanValue()));
    }
    isUsable(parameters.get("useIab"), /* hasEnrichment= */ false, notes);
  }

  @CanIgnoreReturnValue
  private static boolean isUsable(Setting flag, boolean hasEnrichment, Consumer<String> notes) {
    if (flag.isOn() && !hasEnrichment) {
      notes.accept(
          "In %s, %s finds no robot, as its enrichment is not enabled."
              .formatted(flag.file(), flag.key()));
    }
    return flag.isOn() && hasEnrichment;
  }

  @Override
  public void apply(EventDraft event) {
    ArrayNode found = Jsons.array();
    for (Indicator indicator : indicators) {
      Entity entity = event.find(indicator.column(), indicator.schema());
      if (entity != null && indicator.saysBot().test(entity.data())) {
        found.add(indicator.name());
      }
    }
    event.addOwn(
        new Entity(SCHEMA, Jsons.object().put("bot", !found.isEmpty()).set("indicators", found)));
  }
}
