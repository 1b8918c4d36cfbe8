package dev.footfall.snowplow.internal.enrichment;

import dev.footfall.snowplow.internal.config.Setting;
import dev.footfall.snowplow.internal.iglu.SchemaKey;
import dev.footfall.source.internal.Spelling;
import java.util.Locale;
import java.util.stream.Stream;

/** The configurable enrichments, in the order in which they run. */
enum EnrichmentKind {
  USER_AGENT_UTILS_CONFIG(1),
  UA_PARSER_CONFIG(1),
  REFERER_PARSER(2),
  CAMPAIGN_ATTRIBUTION(1),
  CROSS_NAVIGATION_CONFIG(1),
  EVENT_FINGERPRINT_CONFIG(1),
  COOKIE_EXTRACTOR_CONFIG(1),
  HTTP_HEADER_EXTRACTOR_CONFIG(1),
  YAUAA_ENRICHMENT_CONFIG(1),
  IP_LOOKUPS(2),
  ASN_LOOKUPS(1),
  BOT_DETECTION_ENRICHMENT_CONFIG(1),
  JAVASCRIPT_SCRIPT_CONFIG(1),
  API_REQUEST_ENRICHMENT_CONFIG(1),
  ANON_IP(1),
  PII_ENRICHMENT_CONFIG(2);

  private final int model;

  EnrichmentKind(int model) {
    this.model = model;
  }

  /** The name of its configuration's schema. */
  String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The user's own, of which there may be several. */
  boolean isCustom() {
    return this == JAVASCRIPT_SCRIPT_CONFIG || this == API_REQUEST_ENRICHMENT_CONFIG;
  }

  static EnrichmentKind of(SchemaKey key, Setting schema) {
    for (EnrichmentKind kind : values()) {
      if (kind.label().equals(key.name()) && key.vendor().startsWith(SchemaKey.SNOWPLOW)) {
        if (Integer.parseInt(key.model()) != kind.model
            && !(kind == REFERER_PARSER && key.model().equals("1"))) {
          throw schema.wrong(
              "is version %s of %s, and Footfall reads %d-0-*. Convert the file"
                  .formatted(key.version(), key.name(), kind.model));
        }
        return kind;
      }
    }
    throw schema.wrong(
        "names the enrichment "
            + key.name()
            + ", which Footfall does not support."
            + Spelling.hint(key.name(), Stream.of(values()).map(EnrichmentKind::label).toList())
            + " Set enabled to false, or remove it");
  }
}
