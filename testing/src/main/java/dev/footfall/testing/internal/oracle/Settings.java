package dev.footfall.testing.internal.oracle;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The flags that were given, read with the contract's defaults.
 *
 * @param lookups whether the input comes with Adobe's lookup files
 * @param upgrade for a folder of version 1, the time of the first row that it had not settled
 */
public record Settings(Map<String, String> flags, boolean lookups, @Nullable Instant upgrade) {
  private static final String MODELS =
      "first_touch,last_touch,linear,u_shaped,j_shaped,inverse_j,time_decay";

  public Settings with(String flag, Object value) {
    Map<String, String> changed = new LinkedHashMap<>(flags);
    changed.put(flag, value.toString());
    return new Settings(changed, lookups, upgrade);
  }

  boolean isBeforeUpgrade(Instant time) {
    return upgrade != null && time.isBefore(upgrade);
  }

  Duration sessionGap() {
    return duration("sessionGap", "PT30M");
  }

  Duration dedupWindow() {
    return duration("dedupWindow", "PT1H");
  }

  boolean looksBackOneSession() {
    return "session".equals(flags.get("lookback"));
  }

  Duration lookback() {
    return looksBackOneSession() ? Duration.ofDays(30) : duration("lookback", "P30D");
  }

  /** How long a device may go unseen and keep its user. */
  Duration loginMemory() {
    return Collections.max(List.of(sessionGap(), lookback()));
  }

  boolean creditsPeople() {
    return !"visitor".equals(flags.get("attributeBy"));
  }

  Duration refundWindow() {
    return duration("refundWindow", "P90D");
  }

  boolean excludesBots() {
    return !"false".equals(flags.get("excludeBots"));
  }

  List<String> ignoredReferrers() {
    return list("ignoreReferrers", "");
  }

  /** A campaign, channel or source as the tables have it. */
  @Nullable String inCase(@Nullable String name) {
    return name == null || flags.containsKey("keepCase") ? name : name.toLowerCase(Locale.ROOT);
  }

  Duration halfLife() {
    return duration("halfLife", "P7D");
  }

  Duration clickWindow() {
    return duration("clickWindow", "P30D");
  }

  Duration viewWindow() {
    return duration("viewWindow", "P30D");
  }

  boolean keepsSourceSessions() {
    return !"gap".equals(flags.get("sessionsBy"));
  }

  boolean counts(String touch) {
    return list("touches", "campaign,referrer").contains(touch);
  }

  List<String> models() {
    return list("models", MODELS);
  }

  List<String> keep() {
    return list("keep", "");
  }

  List<String> metrics() {
    return list("metrics", "");
  }

  ZoneId timeZone() {
    return ZoneId.of(flags.getOrDefault("timeZone", "UTC"));
  }

  @Nullable String account() {
    return flags.get("account");
  }

  @Nullable String goal() {
    return flags.get("goal");
  }

  @Nullable String campaignFrom() {
    return flags.get("campaignFrom");
  }

  @Nullable String channelFrom() {
    return flags.get("channelFrom");
  }

  private Duration duration(String flag, String otherwise) {
    return Duration.parse(flags.getOrDefault(flag, otherwise));
  }

  private List<String> list(String flag, String otherwise) {
    String text = flags.getOrDefault(flag, otherwise);
    return text.isEmpty() ? List.of() : List.of(text.split(",", -1));
  }
}
