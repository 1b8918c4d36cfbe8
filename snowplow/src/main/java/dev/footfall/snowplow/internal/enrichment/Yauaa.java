package dev.footfall.snowplow.internal.enrichment;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.footfall.enriched.internal.EventColumn;
import dev.footfall.snowplow.internal.config.Setting;
import dev.footfall.snowplow.internal.event.EventDraft;
import dev.footfall.snowplow.internal.iglu.Entity;
import dev.footfall.snowplow.internal.iglu.SchemaKey;
import dev.footfall.snowplow.internal.text.Headers;
import dev.footfall.snowplow.internal.text.Jsons;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;
import nl.basjes.parse.useragent.UserAgent;
import nl.basjes.parse.useragent.UserAgentAnalyzer;
import org.apache.commons.lang3.StringUtils;

/** Adds {@code yauaa_context}, from the user agent and the client hints. */
final class Yauaa implements Enrichment {
  static final SchemaKey CONTEXT = SchemaKey.of("nl.basjes", "yauaa_context", "1-0-4");
  private static final int USUAL_CACHE = 10_000;

  /** The library's fields that the schema has. */
  private static final Pattern KNOWN =
      Pattern.compile(
          "(Agent|LayoutEngine|OperatingSystem)(Class|Name|(Name)?Version(Major)?)|(Agent|LayoutEngine|OperatingSystemVersion)Build"
              + "|Agent(Language(Code)?|Information(Email|Url)|Security|Uuid)|Device(Class|Name|Brand|Cpu(Bits)?|(Firmware)?Version)"
              + "|WebviewApp(Name|Version|(Name)?VersionMajor)|IECompatibility(Name)?Version(Major)?"
              + "|Facebook(Carrier|Device(Class|Name|Version)|FBOP|FBSS|OperatingSystem(Name|Version))"
              + "|Hacker(AttackVector|Toolkit)|Kobo(Affiliate|PlatformId)|Anonymized|Carrier|GSAInstallationID|NetworkType");

  private final UserAgentAnalyzer analyzer;
  private final Map<String, String> members = new LinkedHashMap<>();

  Yauaa(Setting parameters) {
    Setting cache = parameters.allowing("cacheSize").get("cacheSize");
    int size = cache.isPresent() ? cache.integer(0, 10_000_000) : USUAL_CACHE;
    this.analyzer =
        UserAgentAnalyzer.newBuilder()
            .hideMatcherLoadStats()
            .delayInitialization()
            .withCache(size)
            .build();
    for (String field : analyzer.getAllPossibleFieldNamesSorted()) {
      if (KNOWN.matcher(field).matches()) {
        members.put(field, StringUtils.uncapitalize(field));
      }
    }
  }

  @Override
  public void apply(EventDraft event) {
    String agent = UserAgents.of(event);
    ObjectNode data = Jsons.object().put("deviceClass", "Unknown");
    if (agent != null) {
      Map<String, String> headers = new HashMap<>();
      for (Map.Entry<String, String> header : Headers.split(event.raw().request().headers())) {
        if (analyzer.isSupportedClientHintHeader(header.getKey())) {
          headers.put(
              header.getKey(), StringUtils.left(header.getValue(), EventColumn.USERAGENT.limit()));
        }
      }
      headers.put("User-Agent", agent);
      UserAgent parsed = analyzer.parse(headers);
      for (String field : parsed.getAvailableFieldNamesSorted()) {
        String member = members.get(field);
        if (member != null) {
          data.put(member, parsed.getValue(field));
        }
      }
    }
    event.addOwn(new Entity(CONTEXT, data));
  }
}
