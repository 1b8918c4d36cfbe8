package dev.footfall.options;

import dev.footfall.event.internal.Defaults;
import dev.footfall.options.internal.FlagForm;
import dev.footfall.options.internal.FlagGroup;
import dev.footfall.options.internal.Kept;
import java.util.List;
import org.apache.beam.sdk.options.Description;
import org.jspecify.annotations.Nullable;

/**
 * The flags of {@code analyze}. None has a Beam default: one that is left out is null here, and
 * takes the value that the output folder has, or else the default that it is marked with.
 */
@FlagGroup(title = FlagGroup.USUAL, flags = "input output timeZone columns spend keep")
@FlagGroup(
    title = "Reading",
    flags =
        "format sources header account timeFormat encoding decimalMark kinds namespaces userFrom metrics")
@FlagGroup(
    title = "Rows that are left out",
    flags = "excludeBots dedupWindow sample maxRejectShare allowDamaged")
@FlagGroup(title = "Sessions", flags = "sessionGap sessionsBy heartbeat minimumVisit")
@FlagGroup(
    title = "Channels",
    flags = "touches channels ignoreReferrers campaignFrom channelFrom keepCase")
@FlagGroup(
    title = "Orders and credit",
    flags =
        "goal currency rates refundWindow models attributeBy lookback halfLife clickWindow viewWindow")
@FlagGroup(
    title = "The output folder",
    flags = "tables sketchSize allowedLateness lateRows rebuild compact rules buckets")
public interface AnalyzeOptions extends InputOptions, StreamOptions, RulesOptions {
  @Override
  @Description(
      "Events, as a file, folder, glob or s3:// address; or kafka://host:port/topic for a stream. May repeat.")
  @Nullable List<String> getInput();

  @Description("A folder or s3:// address. One that holds earlier runs is continued.")
  @Nullable String getOutput();

  void setOutput(String value);

  @Description("A JSON file that gives each of several inputs its own format, columns and account.")
  @Nullable String getSources();

  void setSources(String value);

  @Description("adobe, snowplow, xdm, ga4, segment, csv, jsonl or parquet. Default: by each file.")
  @Kept(FlagForm.FORMAT)
  @Nullable String getFormat();

  void setFormat(String value);

  @Description(
      "Adobe's column_headers.tsv, for bare hit files and Kafka; or a CSV topic's header row.")
  @Kept(FlagForm.PATH)
  @Nullable String getHeader();

  void setHeader(String value);

  @Description(
      "For tables, the source of each column, such as visitor_id:CustomerID,kind:=product_view (:= is a constant). Default: the same names.")
  @Kept
  @Nullable String getColumns();

  void setColumns(String value);

  @Description(
      "For tables, a java.time pattern. Default: ISO 8601, or epoch seconds or milliseconds.")
  @Kept
  @Nullable String getTimeFormat();

  void setTimeFormat(String value);

  @Description(
      "The zone of days and hours, and of times that name none. Adobe's come from date_time.")
  @Kept(value = FlagForm.ZONE, byDefault = "UTC")
  @Nullable String getTimeZone();

  void setTimeZone(String value);

  @Description("The encoding of text files.")
  @Kept(value = FlagForm.ENCODING, byDefault = "UTF-8")
  @Nullable String getEncoding();

  void setEncoding(String value);

  @Description(
      "For tables and spend, the decimal mark of amounts: point or comma. Default: the one that the file shows.")
  @Kept(FlagForm.DECIMAL_MARK)
  @Nullable String getDecimalMark();

  void setDecimalMark(String value);

  @Description(
      "The kind of each of the source's event names, such as checkout_done:conversion,money_back:refund. Default: the usual names.")
  @Kept
  @Nullable String getKinds();

  void setKinds(String value);

  @Description("The account of every row, in place of the source's.")
  @Kept
  @Nullable String getAccount();

  void setAccount(String value);

  @Description("Leave out robots' events, wherever rows have a user agent.")
  @Kept(value = FlagForm.SWITCH, byDefault = "true")
  @Nullable Boolean getExcludeBots();

  void setExcludeBots(Boolean value);

  @Description(
      "For XDM, the order in which identities name the visitor when none is primary. Default: ECID.")
  @Kept(FlagForm.NAMES)
  @Nullable String getNamespaces();

  void setNamespaces(String value);

  @Description(
      "More source columns for events, sessions and conversions, such as post_evar5,browser.")
  @Kept(FlagForm.NAMES)
  @Nullable String getKeep();

  void setKeep(String value);

  @Description(
      "Adobe events, such as event12, or a table's numeric columns, to sum in sessions and daily.")
  @Kept(FlagForm.NAMES)
  @Nullable String getMetrics();

  void setMetrics(String value);

  @Description("A longer silence starts a new session.")
  @Kept(value = FlagForm.DURATION, byDefault = Defaults.SESSION_GAP_MINUTES + "m", isOfRules = true)
  @Nullable String getSessionGap();

  void setSessionGap(String value);

  @Description("source keeps the source's visits or session ids; gap ignores them.")
  @Kept(value = FlagForm.SESSION_BASIS, byDefault = "source", isOfRules = true)
  @Nullable String getSessionsBy();

  void setSessionsBy(String value);

  @Description("For engaged time, how often the tracker pings.")
  @Kept(value = FlagForm.DURATION, byDefault = "10s", isOfRules = true)
  @Nullable String getHeartbeat();

  void setHeartbeat(String value);

  @Description("For engaged time, how long after a page's view its first ping comes.")
  @Kept(value = FlagForm.DURATION, byDefault = "5s", isOfRules = true)
  @Nullable String getMinimumVisit();

  void setMinimumVisit(String value);

  @Description("How long after an event an equal one with the same id is a duplicate.")
  @Kept(value = FlagForm.DURATION, byDefault = "1h", isOfRules = true)
  @Nullable String getDedupWindow();

  void setDedupWindow(String value);

  @Description("What earns credit: any of campaign, referrer and impression.")
  @Kept(value = FlagForm.TOUCHES, byDefault = "campaign,referrer", isOfRules = true)
  @Nullable String getTouches();

  void setTouches(String value);

  @Description("Hosts whose referrals are no touch, besides the payment and sign-in sites.")
  @Kept(value = FlagForm.HOSTS, isOfRules = true)
  @Nullable String getIgnoreReferrers();

  void setIgnoreReferrers(String value);

  @Description(
      "A CSV file of your own rules for channel groups, and of names for Adobe's channel ids.")
  @Kept(value = FlagForm.PATH, changesResults = false)
  @Nullable String getChannels();

  void setChannels(String value);

  @Description("Keep the letter case of sources, channels and campaigns.")
  @Kept(value = FlagForm.SWITCH, byDefault = "false", isOfRules = true)
  @Nullable Boolean getKeepCase();

  void setKeepCase(Boolean value);

  @Description("The column to credit as the campaign, such as evar5.")
  @Kept
  @Nullable String getCampaignFrom();

  void setCampaignFrom(String value);

  @Description("The column to credit as the channel.")
  @Kept
  @Nullable String getChannelFrom();

  void setChannelFrom(String value);

  @Description("For Adobe, the column with the signed-in user's id, such as evar3.")
  @Kept
  @Nullable String getUserFrom();

  void setUserFrom(String value);

  @Description("An event to count as a conversion too, such as event12.")
  @Kept
  @Nullable String getGoal();

  void setGoal(String value);

  @Description(
      "Any of first_touch, last_touch, linear, u_shaped, j_shaped, inverse_j, time_decay, participation. Default: all but participation.")
  @Kept(
      value = FlagForm.MODELS,
      byDefault = "first_touch,last_touch,linear,u_shaped,j_shaped,inverse_j,time_decay",
      isOfRules = true)
  @Nullable String getModels();

  void setModels(String value);

  @Description("Whose touches share a conversion: person, on all devices, or visitor.")
  @Kept(value = FlagForm.ATTRIBUTE_BY, byDefault = "person", isOfRules = true)
  @Nullable String getAttributeBy();

  void setAttributeBy(String value);

  @Description("How old a touch may be and still earn credit, or session.")
  @Kept(value = FlagForm.LOOKBACK, byDefault = Defaults.LOOKBACK_DAYS + "d", isOfRules = true)
  @Nullable String getLookback();

  void setLookback(String value);

  @Description("The half-life of time_decay.")
  @Kept(value = FlagForm.DURATION, byDefault = "7d", isOfRules = true)
  @Nullable String getHalfLife();

  void setHalfLife(String value);

  @Description("How long an ad click can trigger a conversion.")
  @Kept(value = FlagForm.DURATION, byDefault = "30d", isOfRules = true)
  @Nullable String getClickWindow();

  void setClickWindow(String value);

  @Description("How long an ad impression can trigger a conversion.")
  @Kept(value = FlagForm.DURATION, byDefault = "30d", isOfRules = true)
  @Nullable String getViewWindow();

  void setViewWindow(String value);

  @Description("How long after an order a later row amends or refunds it.")
  @Kept(value = FlagForm.DURATION, byDefault = Defaults.REFUND_WINDOW_DAYS + "d", isOfRules = true)
  @Nullable String getRefundWindow();

  void setRefundWindow(String value);

  @Description("The reporting currency.")
  @Kept(FlagForm.CURRENCY)
  @Nullable String getCurrency();

  void setCurrency(String value);

  @Description("A CSV file of date,currency,rate, for converting to --currency.")
  @Kept(value = FlagForm.PATH, changesResults = false)
  @Nullable String getRates();

  void setRates(String value);

  @Description(
      "A CSV file of date,campaign,cost, or an ad network's report, or a folder of them: the cost in channels and campaigns.")
  @Kept(value = FlagForm.PATH, changesResults = false)
  @Nullable String getSpend();

  void setSpend(String value);

  @Description("standard, or large for small overlaps of uniques.")
  @Kept(value = FlagForm.SKETCH_SIZE, byDefault = "standard", isOfRules = true)
  @Nullable String getSketchSize();

  void setSketchSize(String value);

  @Description("The share of visitors to keep, the same ones in every run.")
  @Kept(value = FlagForm.SAMPLE, byDefault = "1")
  @Nullable String getSample();

  void setSample(String value);

  @Description(
      "Any of events, sessions, conversions, items, attribution, touches, identities, daily, hourly, channels, campaigns, product_stats, uniques, rejects.")
  @Kept(value = FlagForm.TABLES, byDefault = "all", isOfRules = true)
  @Nullable String getTables();

  void setTables(String value);

  @Description("A run that rejects a larger share of its rows, and over 100 or all of them, fails.")
  @Kept(value = FlagForm.SHARE, byDefault = "0.05", changesResults = false)
  @Nullable String getMaxRejectShare();

  void setMaxRejectShare(String value);

  @Description("How long rows may arrive out of order. Default: 1d; for Kafka, 5m.")
  @Kept(value = FlagForm.DURATION, byDefault = "1d", changesResults = false)
  @Nullable String getAllowedLateness();

  void setAllowedLateness(String value);

  @Description("mend takes in late rows and corrected files; reject leaves settled files alone.")
  @Kept(value = FlagForm.LATE_ROWS, byDefault = "mend", changesResults = false)
  @Nullable String getLateRows();

  void setLateRows(String value);

  @Description(
      "Apply changed flags to all days, or take in input that is older than every kept state.")
  boolean getRebuild();

  void setRebuild(boolean value);

  @Description(
      "Whether a stream merges the files of its settled days. Turn it off if you copy each file once. Default: true.")
  @Kept(value = FlagForm.SWITCH, changesResults = false)
  @Nullable Boolean getCompact();

  void setCompact(Boolean value);

  @Description("Read an Adobe delivery that fails its checks, and pad its short rows.")
  boolean getAllowDamaged();

  void setAllowDamaged(boolean value);

  @Description(
      "How many parts to split the visitors into. Default: by the size of the input; for Kafka, 8.")
  @Nullable Integer getBuckets();

  void setBuckets(Integer value);
}
