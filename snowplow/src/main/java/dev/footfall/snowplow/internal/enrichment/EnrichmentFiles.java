package dev.footfall.snowplow.internal.enrichment;

import dev.footfall.snowplow.EnrichConfig;
import dev.footfall.snowplow.internal.config.Setting;
import dev.footfall.snowplow.internal.iglu.SchemaKey;
import dev.footfall.source.UnusableInputException;
import dev.footfall.storage.internal.InputFile;
import dev.footfall.storage.internal.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** Reads which enrichments are enabled. */
final class EnrichmentFiles {
  private EnrichmentFiles() {}

  /** One enabled enrichment, with the {@code data} of its configuration. */
  record Enabled(EnrichmentKind kind, SchemaKey key, Setting data) {}

  /** From a folder's JSON files or from one file: in running order, and then by file name. */
  static List<Enabled> of(EnrichConfig config) {
    return config.enrichments().map(EnrichmentFiles::read).orElse(List.of());
  }

  private static List<Enabled> read(String path) {
    List<Setting> files = list(path).stream().map(Setting::read).toList();
    List<String> databases =
        files.stream().flatMap(file -> file.json().findValuesAsText("database").stream()).toList();
    List<Enabled> enabled = new ArrayList<>();
    for (Setting file : files) {
      if (databases.stream().noneMatch(name -> file.file().endsWith("/" + name))) {
        add(file, enabled);
      }
    }
    enabled.sort(Comparator.comparing(Enabled::kind));
    return enabled;
  }

  private static void add(Setting config, List<Enabled> enabled) {
    Setting schema = config.get("schema");
    SchemaKey key = SchemaKey.parse(schema.text());
    Setting data = config.get("data");
    if (key == null) {
      throw schema.mustBe("a key such as iglu:" + SchemaKey.SNOWPLOW + "/anon_ip/jsonschema/1-0-1");
    } else if (key.name().equals("enrichments")) {
      data.items().forEach(item -> add(item, enabled));
    } else if (!key.name().equals("resolver-config") && data.get("enabled").flag()) {
      EnrichmentKind kind = EnrichmentKind.of(key, schema);
      for (Enabled other : enabled) {
        if (other.kind() == kind && !kind.isCustom()) {
          throw schema.wrong(
              "enables " + kind.label() + ", as " + other.data().file() + " does. Keep one");
        }
      }
      if (kind != EnrichmentKind.PII_ENRICHMENT_CONFIG) {
        data.allowing("vendor", "name", "enabled", "parameters");
      }
      enabled.add(new Enabled(kind, key, data));
    }
  }

  private static List<String> list(String path) {
    try {
      Storage storage = Storage.of(path);
      if (storage.find(path).isPresent()) {
        return List.of(path);
      }
      List<InputFile> inside = storage.list(path);
      if (inside.isEmpty() && (Storage.isS3(path) || !Files.isDirectory(Path.of(path)))) {
        throw new UnusableInputException(
            "There is no folder "
                + path
                + ". Give --enrichments the folder of the enrichments' JSON files.");
      }
      List<String> configs = new ArrayList<>();
      for (InputFile file : inside) {
        String name = file.path().substring(path.length() + 1).toLowerCase(Locale.ROOT);
        if (name.matches("[^./][^/]*\\.json")) {
          configs.add(file.path());
        } else if (name.matches("[^./][^/]*\\.(hocon|conf)")) {
          throw new UnusableInputException(
              file.path()
                  + " is not a .json file, and would be ignored. Convert it to JSON, or move it.");
        }
      }
      if (configs.isEmpty() && !inside.stream().allMatch(file -> file.name().startsWith("."))) {
        throw new UnusableInputException(
            path + " has no .json file at its top. Give --enrichments the folder that holds them.");
      }
      return configs;
    } catch (IOException e) {
      throw new UnusableInputException(
          "Cannot list " + path + " (" + e.getMessage() + "). Check --enrichments.", e);
    }
  }
}
