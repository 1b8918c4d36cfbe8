package dev.footfall.snowplow.internal.enrichment;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.footfall.enriched.internal.EventColumn;
import dev.footfall.referrer.internal.Referrer;
import dev.footfall.referrer.internal.Referrers;
import dev.footfall.snowplow.internal.config.Database;
import dev.footfall.snowplow.internal.config.Setting;
import dev.footfall.snowplow.internal.event.EventDraft;
import dev.footfall.snowplow.internal.text.Jsons;
import dev.footfall.snowplow.internal.text.Queries;
import java.io.ByteArrayInputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.error.YAMLException;

/** Names the medium, source and search term of a page's referrer. */
final class RefererParser implements Enrichment {
  private static final Set<String> SCHEMES = Set.of("http", "https", "android-app");

  private final Set<String> internalDomains = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
  private final Referrers added;
  private final Referrers listed;

  RefererParser(Setting parameters, Consumer<String> notes) {
    parameters.allowing("internalDomains", "database", "uri", "referrers");
    parameters
        .get("internalDomains")
        .texts()
        .forEach(domain -> internalDomains.add(domain.strip()));
    this.added = places(parameters.get("referrers"));
    Database database = new Database(parameters);
    if (!parameters.get("database").isPresent() && !parameters.get("uri").isPresent()) {
      this.listed = Referrers.builtIn();
    } else if (database.isSnowplows()) {
      notes.accept(
          parameters.file()
              + " names Snowplow's hosted referer list. Footfall uses its own instead; to use that one, name a copy.");
      this.listed = Referrers.builtIn();
    } else {
      this.listed = places(new Setting(database.name(), "", parse(database)));
    }
  }

  @Override
  public void apply(EventDraft event) {
    String scheme = event.get(EventColumn.REFR_URLSCHEME);
    String host = event.get(EventColumn.REFR_URLHOST);
    if (scheme == null || host == null || !SCHEMES.contains(scheme.toLowerCase(Locale.ROOT))) {
      return;
    } else if (host.equalsIgnoreCase(event.get(EventColumn.PAGE_URLHOST))
        || internalDomains.contains(host)) {
      event.set(EventColumn.REFR_MEDIUM, "internal");
      return;
    }
    String path = event.get(EventColumn.REFR_URLPATH);
    Referrer site = added.lookup(host, path);
    site = site != null ? site : listed.lookup(host, path);
    if (site == null || site.medium().equals("unknown")) {
      event.set(EventColumn.REFR_MEDIUM, "unknown");
      return;
    }
    event.set(EventColumn.REFR_MEDIUM, site.medium());
    event.set(EventColumn.REFR_SOURCE, site.source());
    if (site.medium().equals("search")) {
      for (Queries.Pair pair : Queries.pairs(event.get(EventColumn.REFR_URLQUERY), UTF_8)) {
        if (site.termParameters().contains(pair.name())) {
          event.set(EventColumn.REFR_TERM, pair.value());
          return;
        }
      }
    }
  }

  private static JsonNode parse(Database database) {
    byte[] file = database.read();
    try {
      return database.name().matches("(?i).*\\.ya?ml")
          ? Jsons.MAPPER.valueToTree(
              new Yaml(new SafeConstructor(new LoaderOptions()))
                  .load(new ByteArrayInputStream(file)))
          : Jsons.parse(file);
    } catch (Jsons.NotJsonException e) {
      throw database.unusable("it is " + e.reason());
    } catch (YAMLException | IllegalArgumentException e) {
      throw database.unusable("it is not YAML");
    }
  }

  /** Reads medium, then source, then domains and parameters. */
  private static Referrers places(Setting database) {
    Map<String, Referrer> places = new HashMap<>();
    for (Map.Entry<String, Setting> medium : database.members().entrySet()) {
      for (Map.Entry<String, Setting> source : medium.getValue().members().entrySet()) {
        Setting terms = source.getValue().get("parameters");
        Referrer site =
            new Referrer(
                medium.getKey(), source.getKey(), terms.isPresent() ? terms.texts() : List.of());
        source.getValue().get("domains").texts().forEach(place -> places.put(place, site));
      }
    }
    return Referrers.of(places);
  }
}
