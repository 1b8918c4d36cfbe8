package dev.footfall.testing;

import dev.footfall.testing.internal.oracle.Answer;
import dev.footfall.testing.internal.oracle.Settings;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What {@code analyze} must make of some rows, worked out in memory the slow and obvious way.
 * Immutable. Each {@code with} method stands for the flag of that name, and {@link #flags} gives
 * them back for the run under test.
 *
 * <p>The rows must be well formed and on time: the oracle knows nothing of rejects, lateness,
 * sampling, currency conversion or spend files. Of referring sites and robots it knows only those
 * of {@link Traffic} and a few more.
 */
public final class Oracle {
  /** The tables that the oracle computes. */
  public static final List<String> TABLES =
      List.of(
          "events",
          "sessions",
          "touches",
          "identities",
          "conversions",
          "items",
          "attribution",
          "daily",
          "hourly",
          "campaigns",
          "channels",
          "product_stats",
          "uniques");

  private final List<Row> rows;
  private final Settings settings;
  private @Nullable Answer answer;

  private Oracle(List<Row> rows, Settings settings) {
    this.rows = rows;
    this.settings = settings;
  }

  /** The answer for these rows, in any order, with every flag at its default. */
  public static Oracle of(Iterable<Row> rows) {
    List<Row> copy = new ArrayList<>();
    rows.forEach(copy::add);
    return new Oracle(copy, new Settings(Map.of(), true, null));
  }

  public Oracle withSessionGap(Duration gap) {
    return with("sessionGap", gap);
  }

  /** {@code --sessionsBy=gap}. */
  public Oracle withSessionsByGap() {
    return with("sessionsBy", "gap");
  }

  /**
   * Counts the touches of campaigns, and only those named of {@code referrer} and {@code
   * impression}.
   */
  public Oracle withTouches(String... touches) {
    List<String> all = new ArrayList<>(List.of(touches));
    all.remove("campaign");
    all.add(0, "campaign");
    return with("touches", String.join(",", all));
  }

  /** {@code --ignoreReferrers}. */
  public Oracle withIgnoredReferrers(String... hosts) {
    return with("ignoreReferrers", String.join(",", hosts));
  }

  public Oracle withKeepCase() {
    return with("keepCase", true);
  }

  /** {@code --excludeBots=false}. */
  public Oracle withBots() {
    return with("excludeBots", false);
  }

  public Oracle withRefundWindow(Duration window) {
    return with("refundWindow", window);
  }

  /** {@code --attributeBy=visitor}. */
  public Oracle withAttributionByVisitor() {
    return with("attributeBy", "visitor");
  }

  public Oracle withModels(String... models) {
    return with("models", String.join(",", models));
  }

  public Oracle withLookback(Duration lookback) {
    return with("lookback", lookback);
  }

  /** {@code --lookback=session}. */
  public Oracle withSessionLookback() {
    return with("lookback", "session");
  }

  public Oracle withHalfLife(Duration halfLife) {
    return with("halfLife", halfLife);
  }

  public Oracle withClickWindow(Duration window) {
    return with("clickWindow", window);
  }

  public Oracle withViewWindow(Duration window) {
    return with("viewWindow", window);
  }

  public Oracle withDedupWindow(Duration window) {
    return with("dedupWindow", window);
  }

  public Oracle withTimeZone(ZoneId zone) {
    return with("timeZone", zone);
  }

  public Oracle withAccount(String account) {
    return with("account", account);
  }

  public Oracle withKeep(String... columns) {
    return with("keep", String.join(",", columns));
  }

  public Oracle withMetrics(String... events) {
    return with("metrics", String.join(",", events));
  }

  public Oracle withGoal(String event) {
    return with("goal", event);
  }

  public Oracle withCampaignFrom(String column) {
    return with("campaignFrom", column);
  }

  public Oracle withChannelFrom(String column) {
    return with("channelFrom", column);
  }

  /** For bare hit files, which come without lookups, so that a kept {@code browser} stays an id. */
  public Oracle withoutLookups() {
    return new Oracle(rows, new Settings(settings.flags(), false, settings.upgrade()));
  }

  /**
   * For a folder that was begun in version 1 of the tables and had settled the rows before the
   * given time. Those rows keep the touches that they had then, and the columns added since are
   * left out. The defaults that such a folder keeps are set as any flags are.
   */
  public Oracle withUpgradeAt(Instant time) {
    return new Oracle(rows, new Settings(settings.flags(), settings.lookups(), time));
  }

  private Oracle with(String flag, Object value) {
    return new Oracle(rows, settings.with(flag, value));
  }

  /** The settings that were given, as {@code --flag=value} arguments. */
  public List<String> flags() {
    return settings.flags().entrySet().stream()
        .map(flag -> "--" + flag.getKey() + "=" + flag.getValue())
        .toList();
  }

  /**
   * One of {@link #TABLES}, with the types that {@link OutputFolder} gives. Ids join up, but are
   * not the ones Footfall writes. {@code uniques} has the exact number of {@code visitors} in place
   * of a sketch; its {@code conversion} segment leaves refunds and amendments out.
   */
  public List<Map<String, Object>> table(String name) {
    List<Map<String, Object>> table = answer().tables().get(name);
    if (table == null) {
      throw new IllegalArgumentException("The oracle has " + TABLES + ", and not " + name);
    }
    return table.stream().map(Collections::unmodifiableMap).toList();
  }

  /** The {@code counts} of the manifest of one run over all the rows. */
  public Map<String, Long> counts() {
    return answer().counts();
  }

  /** Some of the manifest's {@code figures}, by account and name. The manifest leaves out a 0. */
  public Map<String, Map<String, BigDecimal>> figures() {
    return answer().figures();
  }

  private synchronized Answer answer() {
    if (answer == null) {
      answer = Answer.of(rows, settings);
    }
    return answer;
  }

  @Override
  public String toString() {
    return "the oracle for " + rows.size() + " rows and the flags " + flags();
  }
}
