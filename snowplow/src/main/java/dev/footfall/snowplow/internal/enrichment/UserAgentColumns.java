package dev.footfall.snowplow.internal.enrichment;

import dev.footfall.enriched.internal.EventColumn;
import dev.footfall.snowplow.internal.config.Setting;
import dev.footfall.snowplow.internal.event.EventDraft;
import eu.bitwalker.useragentutils.Browser;
import eu.bitwalker.useragentutils.DeviceType;
import eu.bitwalker.useragentutils.OperatingSystem;
import eu.bitwalker.useragentutils.UserAgent;
import eu.bitwalker.useragentutils.Version;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Fills the browser, system and device columns with the UserAgentUtils library. */
final class UserAgentColumns implements Enrichment {
  private static final Set<DeviceType> MOBILE =
      Set.of(DeviceType.MOBILE, DeviceType.TABLET, DeviceType.WEARABLE);

  private final Function<String, Parsed> parser = UserAgents.cached(UserAgentColumns::parse);

  private record Parsed(Browser browser, @Nullable String version, OperatingSystem system) {}

  UserAgentColumns(Setting parameters) {
    parameters.allowing();
  }

  @Override
  public void apply(EventDraft event) {
    String agent = UserAgents.of(event);
    if (agent == null) {
      return;
    }
    Parsed parsed = parser.apply(agent);
    Browser browser = parsed.browser();
    event.set(EventColumn.BR_NAME, browser.getName());
    event.set(EventColumn.BR_FAMILY, browser.getGroup().getName());
    event.set(EventColumn.BR_VERSION, parsed.version());
    event.set(EventColumn.BR_TYPE, browser.getBrowserType().getName());
    event.set(EventColumn.BR_RENDERENGINE, browser.getRenderingEngine().name());
    OperatingSystem system = parsed.system();
    event.set(EventColumn.OS_NAME, system.getName());
    event.set(EventColumn.OS_FAMILY, system.getGroup().getName());
    event.set(EventColumn.OS_MANUFACTURER, system.getManufacturer().getName());
    event.set(EventColumn.DVCE_TYPE, system.getDeviceType().getName());
    event.set(EventColumn.DVCE_ISMOBILE, MOBILE.contains(system.getDeviceType()) ? "1" : "0");
  }

  private static Parsed parse(String text) {
    UserAgent agent = UserAgent.parseUserAgentString(text);
    Version version = agent.getBrowserVersion();
    return new Parsed(
        agent.getBrowser(),
        version == null ? null : version.getVersion(),
        agent.getOperatingSystem());
  }
}
