package dev.footfall.snowplow.internal.enrichment;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.footfall.enriched.internal.EventColumn;
import dev.footfall.snowplow.internal.config.Database;
import dev.footfall.snowplow.internal.config.Setting;
import dev.footfall.snowplow.internal.event.EventDraft;
import dev.footfall.snowplow.internal.event.TrackerParameters;
import dev.footfall.snowplow.internal.iglu.Entity;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Says in the {@code asn} entity whether the network is one that robots come from. */
final class AsnLookups implements Enrichment {
  /** A CSV row whose first cell is a number, such as {@code 174} or {@code "AS174"}. */
  private static final Pattern ROW =
      Pattern.compile("(?i)\uFEFF? *(\"?)(?:AS)?(\\d{1,10})\\1 *(?:[,;\\t|].*)?", Pattern.DOTALL);

  private final Set<Long> bots = new HashSet<>();
  private final Set<String> bypassed = new HashSet<>();

  AsnLookups(Setting parameters) {
    parameters.allowing("botAsnsFile", "botAsns", "bypassPlatforms");
    if (parameters.get("botAsnsFile").isPresent()) {
      read(new Database(parameters.get("botAsnsFile").allowing("database", "uri")));
    }
    for (Setting bot : itemsOf(parameters.get("botAsns"))) {
      bots.add((long) bot.allowing("asn", "name").get("asn").integer(0, Integer.MAX_VALUE));
    }
    for (Setting platform : itemsOf(parameters.get("bypassPlatforms"))) {
      bypassed.add(platform.oneOf(TrackerParameters.PLATFORMS));
    }
  }

  @Override
  public void apply(EventDraft event) {
    Entity asn = event.find(EventColumn.DERIVED_CONTEXTS, MaxMindRecords.Asn.SCHEMA);
    if (asn != null && !bypassed.contains(event.get(EventColumn.PLATFORM))) {
      ObjectNode data = asn.data().deepCopy();
      event.entities(EventColumn.DERIVED_CONTEXTS).remove(asn);
      event.addOwn(
          new Entity(
              asn.schema(), data.put("likelyBot", bots.contains(data.path("number").asLong()))));
    }
  }

  private static List<Setting> itemsOf(Setting optional) {
    return optional.isPresent() ? optional.items() : List.of();
  }

  /** Lines before the first number are the header. The names beside the numbers are not read. */
  private void read(Database file) {
    List<String> lines = new String(file.read(), UTF_8).lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      Matcher row = ROW.matcher(lines.get(i));
      if (row.matches()) {
        bots.add(Long.valueOf(row.group(2)));
      } else if (!bots.isEmpty() && lines.get(i).chars().anyMatch(Character::isLetterOrDigit)) {
        throw file.unusable("line " + (i + 1) + " does not start with an ASN");
      }
    }
    if (bots.isEmpty()) {
      throw file.unusable(
          "it lists no ASN. It must be CSV in UTF-8, with the ASN in its first column");
    }
  }
}
