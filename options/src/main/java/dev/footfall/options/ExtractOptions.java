package dev.footfall.options;

import dev.footfall.options.internal.FlagGroup;
import java.util.List;
import org.apache.beam.sdk.options.Description;
import org.jspecify.annotations.Nullable;

/** The flags of {@code extract}. One that is left out is null here. */
@FlagGroup(title = FlagGroup.USUAL, flags = "input output select")
@FlagGroup(title = "What is written", flags = "outputFormat lookups raw sample join on")
@FlagGroup(
    title = "Reading",
    flags =
        "format header columns account timeZone timeFormat encoding decimalMark kinds namespaces maxRejectShare allowDamaged")
@FlagGroup(title = "Sessions", flags = "sessionGap sessionsBy dedupWindow")
public interface ExtractOptions extends InputOptions {
  @Override
  @Description(
      "Events in any format that analyze reads, as a file, folder, glob or s3:// address. May repeat.")
  @Nullable List<String> getInput();

  @Description("A folder or s3:// address. An earlier extract in it is replaced.")
  @Nullable String getOutput();

  void setOutput(String value);

  @Description(
      "The source's columns to write, and any of account, visitor_id, session_id and event_id.")
  @Nullable String getSelect();

  void setSelect(String value);

  @Description("parquet or csv. Default: parquet.")
  @Nullable String getOutputFormat();

  void setOutputFormat(String value);

  @Description("Write names in place of ids such as browser's, from Adobe's lookup files.")
  boolean getLookups();

  void setLookups(boolean value);

  @Description("Keep robots' rows, and the hits that Adobe excludes.")
  boolean getRaw();

  void setRaw(boolean value);

  @Description("The share of visitors to keep, the same ones as in analyze. Default: 1.")
  @Nullable String getSample();

  void setSample(String value);

  @Description(
      "A CSV or Parquet file with one row a key, whose columns are added to the hits that match.")
  @Nullable String getJoin();

  void setJoin(String value);

  @Description(
      "The key of --join: a column of both sides, or FEED_COLUMN:FILE_COLUMN. Default: mcvisid.")
  @Nullable String getOn();

  void setOn(String value);

  @Description("As in analyze. Default: by each file.")
  @Nullable String getFormat();

  void setFormat(String value);

  @Description("As in analyze: for tables, the source of each column of an event.")
  @Nullable String getColumns();

  void setColumns(String value);

  @Description("As in analyze: for tables, a java.time pattern.")
  @Nullable String getTimeFormat();

  void setTimeFormat(String value);

  @Description("As in analyze: for tables, point or comma.")
  @Nullable String getDecimalMark();

  void setDecimalMark(String value);

  @Description("As in analyze: the kind of each of the source's event names.")
  @Nullable String getKinds();

  void setKinds(String value);

  @Description("As in analyze: for XDM, the identities that name the visitor.")
  @Nullable String getNamespaces();

  void setNamespaces(String value);

  @Description("Adobe's column_headers.tsv, for bare hit files.")
  @Nullable String getHeader();

  void setHeader(String value);

  @Description("The encoding of the input and of --join. Default: UTF-8.")
  @Nullable String getEncoding();

  void setEncoding(String value);

  @Description("The zone of times that name none. Default: UTC.")
  @Nullable String getTimeZone();

  void setTimeZone(String value);

  @Description("The account of every row, in place of the source's.")
  @Nullable String getAccount();

  void setAccount(String value);

  @Description("As in analyze, for session_id. Default: 30m.")
  @Nullable String getSessionGap();

  void setSessionGap(String value);

  @Description("As in analyze, for session_id. Default: source.")
  @Nullable String getSessionsBy();

  void setSessionsBy(String value);

  @Description("As in analyze, for session_id. Default: 1h.")
  @Nullable String getDedupWindow();

  void setDedupWindow(String value);

  @Description(
      "A run that rejects a larger share of its rows, and over 100 or all of them, fails. Default: 0.05.")
  @Nullable String getMaxRejectShare();

  void setMaxRejectShare(String value);

  @Description("Read a delivery that fails its checks, and pad its short rows.")
  boolean getAllowDamaged();

  void setAllowDamaged(boolean value);
}
