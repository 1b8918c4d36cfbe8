package dev.footfall.options;

import dev.footfall.options.internal.FlagGroup;
import java.util.List;
import org.apache.beam.sdk.options.Description;
import org.jspecify.annotations.Nullable;

/** The flags of {@code enrich}. */
@FlagGroup(title = FlagGroup.USUAL, flags = "input output enrichments resolver")
@FlagGroup(title = "Reading", flags = "format remoteAdapters acceptLongValues")
@FlagGroup(title = "Outputs", flags = "shred badOutput piiOutput unmaskedBadRows etlTime rebuild")
@FlagGroup(title = "Duplicates", flags = "dedup dedupMemory")
@FlagGroup(title = "Scripts and calls", flags = "scriptTimeout concurrentCalls")
public interface EnrichOptions extends InputOptions, StreamOptions {
  @Override
  @Description(
      "A Snowplow collector's records, as a file, folder, glob or s3:// address; or kafka://host:port/topic. May repeat.")
  @Nullable List<String> getInput();

  @Description(
      "A folder or s3:// address for good/, bad/ and shredded/; or kafka://host:port/topic for good events.")
  @Nullable String getOutput();

  void setOutput(String value);

  @Description(
      "For --output=kafka://, the topic or folder of bad rows. It may be a topic beside an --output folder too.")
  @Nullable String getBadOutput();

  void setBadOutput(String value);

  @Description(
      "The topic of the PII enrichment's events, which hold original values. Default: pii/ in an --output folder.")
  @Nullable String getPiiOutput();

  void setPiiOutput(String value);

  @Description(
      "thrift (in files, the S3 loader's archives or one base64 record a line), cloudfront, or enriched for events that only need --shred. Default: thrift.")
  @Nullable String getFormat();

  void setFormat(String value);

  @Description(
      "The folder of Snowplow's enrichment files. Default: only the enrichments that are always on.")
  @Nullable String getEnrichments();

  void setEnrichments(String value);

  @Description(
      "An Iglu resolver's JSON file. Without one, an event that has entities is a bad row.")
  @Nullable String getResolver();

  void setResolver(String value);

  @Description(
      "A JSON file of remote adapters: {\"configs\": [{\"vendor\", \"version\", \"url\"}]}.")
  @Nullable String getRemoteAdapters();

  void setRemoteAdapters(String value);

  @Description(
      "Also deduplicate, and write the atomic table and a table for each entity schema to shredded/.")
  boolean getShred();

  void setShred(boolean value);

  @Description(
      "The steps before shredding, of natural, runs and synthetic; or none. Default: all three.")
  @Nullable String getDedup();

  void setDedup(String value);

  @Description("How long the output folder remembers a shredded event. Default: 30d.")
  @Nullable String getDedupMemory();

  void setDedupMemory(String value);

  @Description(
      "Every event's etl_tstamp, such as 2026-03-01T00:00:00Z. Default: when a batch starts, or a stream reads the event.")
  @Nullable String getEtlTime();

  void setEtlTime(String value);

  @Description("The CPU time that a script may take for one event. Default: 1s.")
  @Nullable String getScriptTimeout();

  void setScriptTimeout(String value);

  @Description(
      "The most calls to APIs and remote adapters that a process has under way. Default: 16.")
  @Nullable Integer getConcurrentCalls();

  void setConcurrentCalls(Integer value);

  @Description(
      "Keep events with a value that is longer than its column allows, as Snowplow's acceptInvalid does.")
  boolean getAcceptLongValues();

  void setAcceptLongValues(boolean value);

  @Description(
      "Keep requests in bad rows as they came, for replay. By default, bad rows hide what anon_ip and the PII enrichment hide.")
  boolean getUnmaskedBadRows();

  void setUnmaskedBadRows(boolean value);

  @Description("Read the records of a stream's unfinished run again, and do not resume it.")
  boolean getRebuild();

  void setRebuild(boolean value);
}
