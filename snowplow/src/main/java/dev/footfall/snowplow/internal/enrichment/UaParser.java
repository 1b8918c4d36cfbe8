package dev.footfall.snowplow.internal.enrichment;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Joiner;
import com.google.common.io.Resources;
import dev.footfall.snowplow.internal.config.Database;
import dev.footfall.snowplow.internal.config.Setting;
import dev.footfall.snowplow.internal.event.EventDraft;
import dev.footfall.snowplow.internal.iglu.Entity;
import dev.footfall.snowplow.internal.iglu.SchemaKey;
import dev.footfall.snowplow.internal.text.Jsons;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import ua_parser.Device;
import ua_parser.DeviceParser;
import ua_parser.OS;
import ua_parser.OSParser;
import ua_parser.Parser;
import ua_parser.UserAgent;
import ua_parser.UserAgentParser;

/** Adds {@code ua_parser_context}, by the rules of uap-core. */
final class UaParser implements Enrichment {
  private static final SchemaKey CONTEXT =
      SchemaKey.of(SchemaKey.SNOWPLOW, "ua_parser_context", "1-0-0");

  private final Rules rules;
  private final Function<String, Entity> parser;

  /** The three lists of a regexes.yaml. */
  record Rules(FirstMatch<UserAgent> browsers, FirstMatch<OS> systems, FirstMatch<Device> devices) {
    static Rules read(byte[] yaml) {
      Map<String, List<Map<String, String>>> lists =
          new Yaml(new SafeConstructor(Parser.getDefaultLoaderOptions()))
              .load(new ByteArrayInputStream(yaml));
      return new Rules(
          new FirstMatch<>(
              requireNonNull(lists.get("user_agent_parsers")),
              some -> UserAgentParser.fromList(some)::parse),
          new FirstMatch<>(
              requireNonNull(lists.get("os_parsers")), some -> OSParser.fromList(some)::parse),
          new FirstMatch<>(
              requireNonNull(lists.get("device_parsers")),
              some -> DeviceParser.fromList(some)::parse));
    }

    static Rules bundled() {
      try {
        return read(Resources.toByteArray(Resources.getResource(Parser.class, "regexes.yaml")));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  UaParser(Setting parameters, Consumer<String> notes) {
    this.rules = rules(parameters.allowing("database", "uri"), notes);
    this.parser = UserAgents.cached(this::parse);
  }

  private static Rules rules(Setting parameters, Consumer<String> notes) {
    Database database = new Database(parameters);
    if (parameters.members().isEmpty()) {
      return Rules.bundled();
    } else if (database.isSnowplows()) {
      notes.accept(
          parameters.file()
              + " names Snowplow's hosted ua-parser rules. Footfall uses uap-java's instead; to use those, name a copy.");
      return Rules.bundled();
    }
    byte[] yaml = database.read();
    try {
      return Rules.read(yaml);
    } catch (RuntimeException e) {
      throw database.unusable("it is not in the form of uap-core's regexes.yaml");
    }
  }

  @Override
  public void apply(EventDraft event) {
    String agent = UserAgents.of(event);
    if (agent != null) {
      event.addOwn(parser.apply(agent));
    }
  }

  private Entity parse(String agent) {

    UserAgent browser = rules.browsers().parse(agent);
    OS system = rules.systems().parse(agent);
    return new Entity(
        CONTEXT,
        Jsons.object()
            .put("useragentFamily", browser.family)
            .put("useragentMajor", browser.major)
            .put("useragentMinor", browser.minor)
            .put("useragentPatch", browser.patch)
            .put(
                "useragentVersion",
                version(browser.family, Arrays.asList(browser.major, browser.minor, browser.patch)))
            .put("osFamily", system.family)
            .put("osMajor", system.major)
            .put("osMinor", system.minor)
            .put("osPatch", system.patch)
            .put("osPatchMinor", system.patchMinor)
            .put(
                "osVersion",
                version(
                    system.family,
                    Arrays.asList(system.major, system.minor, system.patch, system.patchMinor)))
            .put("deviceFamily", rules.devices().parse(agent).family));
  }

  private static String version(String family, List<String> parts) {
    String number = Joiner.on('.').skipNulls().join(parts);
    return number.isEmpty() ? family : family + " " + number;
  }
}
