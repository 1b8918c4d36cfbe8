package dev.footfall.snowplow.internal.enrichment;

import dev.footfall.enriched.internal.EventColumn;
import dev.footfall.snowplow.internal.config.Setting;
import dev.footfall.snowplow.internal.event.EventDraft;
import java.util.Collection;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads campaign parameters and click ids from the page's query. */
final class CampaignAttribution implements Enrichment {
  private final Map<EventColumn, List<String>> names = new EnumMap<>(EventColumn.class);
  private final Map<String, String> networks = new LinkedHashMap<>();

  CampaignAttribution(Setting parameters) {
    Setting mapping = parameters.allowing("mapping", "fields").get("mapping");
    if (mapping.isPresent() && !mapping.text().equals("static")) {
      throw mapping.mustBe("static");
    }
    Setting fields =
        parameters
            .get("fields")
            .allowing(
                "mktMedium", "mktSource", "mktTerm", "mktContent", "mktCampaign", "mktClickId");
    names.put(EventColumn.MKT_MEDIUM, fields.get("mktMedium").texts());
    names.put(EventColumn.MKT_SOURCE, fields.get("mktSource").texts());
    names.put(EventColumn.MKT_TERM, fields.get("mktTerm").texts());
    names.put(EventColumn.MKT_CONTENT, fields.get("mktContent").texts());
    names.put(EventColumn.MKT_CAMPAIGN, fields.get("mktCampaign").texts());
    networks.put("gclid", "Google");
    networks.put("msclkid", "Microsoft");
    networks.put("dclid", "DoubleClick");
    fields
        .get("mktClickId")
        .members()
        .forEach((name, network) -> networks.put(name, network.text()));
  }

  @Override
  public void apply(EventDraft event) {
    Map<String, String> query = event.pageQuery();
    if (query.isEmpty()) {
      return;
    }
    names.forEach((column, listed) -> event.set(column, query.get(firstPresent(listed, query))));
    String click = firstPresent(networks.keySet(), query);
    event.set(EventColumn.MKT_CLICKID, query.get(click));
    event.set(EventColumn.MKT_NETWORK, networks.get(click));
  }

  private static @Nullable String firstPresent(
      Collection<String> names, Map<String, String> query) {
    for (String name : names) {
      if (query.containsKey(name)) {
        return name;
      }
    }
    return null;
  }
}
