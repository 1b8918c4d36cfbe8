package dev.footfall.testing.internal.traffic;

import dev.footfall.testing.internal.CityDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Snowplow's configuration files, written to a folder. They name nothing outside it. */
public final class SnowplowSetup {
  private static final String PAGE =
      """
      {"type": "object", "required": ["id"], "additionalProperties": false,
       "properties": {"id": {"type": "string", "format": "uuid"}}}""";
  private static final String PRODUCT =
      """
      {"type": "object", "required": ["sku", "price"], "additionalProperties": false,
       "properties": {
         "sku": {"type": "string", "pattern": "^SKU-[0-9]+$", "maxLength": 32},
         "price": {"type": "number", "minimum": 0},
         "currency": {"enum": ["EUR", "GBP", "USD"]},
         "inStock": {"type": ["boolean", "null"]},
         "tags": {"type": "array", "items": {"type": "string", "maxLength": 64}}}}""";

  private final Path folder;

  private SnowplowSetup(Path folder) {
    this.folder = folder;
  }

  /** No enrichment, and a repository on disk with the schemas of {@link SnowplowTraffic}. */
  public static SnowplowSetup in(Path folder) throws IOException {
    SnowplowSetup setup = new SnowplowSetup(folder.toAbsolutePath());
    Files.createDirectories(setup.enrichments());
    Files.writeString(
        setup.resolver(),
        """
        {"schema": "iglu:com.snowplowanalytics.iglu/resolver-config/jsonschema/1-0-1",
         "data": {"cacheSize": 500, "repositories": [{"name": "Local", "priority": 0,
           "vendorPrefixes": ["com.example"], "connection": {"embedded": {"path": "iglu"}}}]}}""");
    return setup.schema("page", PAGE).schema("product", PRODUCT);
  }

  /** Adds {@code iglu:com.example/NAME/jsonschema/1-0-0}. */
  public SnowplowSetup schema(String name, String json) throws IOException {
    Files.writeString(
        Files.createDirectories(folder.resolve("iglu/schemas/com.example/" + name + "/jsonschema"))
            .resolve("1-0-0"),
        json);
    return this;
  }

  /** Enables an enrichment, by its schema's name and version. */
  public SnowplowSetup enrichment(String name, String version, String parameters)
      throws IOException {
    Files.writeString(
        enrichments().resolve(name + ".json"),
        """
        {"schema": "iglu:com.snowplowanalytics.snowplow/%1$s/jsonschema/%2$s",
         "data": {"vendor": "com.snowplowanalytics.snowplow", "name": "%1$s", "enabled": true, "parameters": %3$s}}"""
            .formatted(name, version, parameters));
    return this;
  }

  /** Enables the fingerprint, which leaves out {@code eid} and {@code stm}. */
  public SnowplowSetup fingerprint() throws IOException {
    return enrichment(
        "event_fingerprint_config",
        "1-0-1",
        "{\"excludeParameters\": [\"eid\", \"stm\"], \"hashAlgorithm\": \"MD5\"}");
  }

  /** Enables campaign attribution, by the {@code utm_} parameters. */
  public SnowplowSetup campaigns() throws IOException {
    return enrichment(
        "campaign_attribution",
        "1-0-1",
        """
        {"mapping": "static", "fields": {"mktMedium": ["utm_medium"], "mktSource": ["utm_source"],
          "mktTerm": ["utm_term"], "mktContent": ["utm_content"], "mktCampaign": ["utm_campaign"]}}""");
  }

  /**
   * Enables the fingerprint, campaigns, referers, ua-parser, and lookups in a made-up city
   * database.
   */
  public SnowplowSetup usual() throws IOException {
    Files.write(folder.resolve("GeoLite2-City.mmdb"), CityDatabase.bytes());
    return fingerprint()
        .campaigns()
        .enrichment("referer_parser", "1-0-0", "{\"internalDomains\": []}")
        .enrichment("ua_parser_config", "1-0-0", "{}")
        .enrichment(
            "ip_lookups",
            "2-0-0",
            "{\"geo\": {\"database\": \"GeoLite2-City.mmdb\", \"uri\": \"..\"}}");
  }

  /** The folder for {@code --enrichments}. */
  public Path enrichments() {
    return folder.resolve("enrichments");
  }

  /** The file for {@code --resolver}. */
  public Path resolver() {
    return folder.resolve("resolver.json");
  }

  /** Both flags. */
  public List<String> flags() {
    return List.of("--enrichments=" + enrichments(), "--resolver=" + resolver());
  }
}
