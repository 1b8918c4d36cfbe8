package dev.footfall.runners.direct.internal;

import dev.footfall.options.internal.FlagGroup;
import org.apache.beam.sdk.options.Default;
import org.apache.beam.sdk.options.Description;
import org.apache.beam.sdk.options.PipelineOptions;
import org.jspecify.annotations.Nullable;

/** The flags of {@code generate}. */
@FlagGroup(title = FlagGroup.USUAL, flags = "output format hits days")
public interface GenerateOptions extends PipelineOptions {
  @Description("The local folder to write to, or kafka://host:port/topic.")
  @Nullable String getOutput();

  void setOutput(String value);

  @Description("adobe, csv or jsonl. Default: adobe.")
  @Default.String("adobe")
  String getFormat();

  void setFormat(String value);

  @Description("How many rows, over all the days. Default: 10000.")
  @Default.Long(10_000)
  long getHits();

  void setHits(long value);

  @Description("How many days. Default: 3.")
  @Default.Integer(3)
  int getDays();

  void setDays(int value);

  @Description("The first day. Default: 2026-03-01.")
  @Default.String("2026-03-01")
  String getFirstDay();

  void setFirstDay(String value);

  @Description("The same seed gives the same traffic. Default: 1.")
  @Default.Long(1)
  long getSeed();

  void setSeed(long value);

  @Description("Give Adobe hits their full width: about 1,200 columns and 2.5 KB.")
  boolean getWide();

  void setWide(boolean value);

  @Description("For a topic of Adobe hits or CSV, the file to write the column names to.")
  @Nullable String getHeader();

  void setHeader(String value);

  @Description("How many partitions to give a topic that does not exist yet. Default: 4.")
  @Default.Integer(4)
  int getPartitions();

  void setPartitions(int value);

  @Description("A file of Kafka client properties, such as those for SASL and TLS.")
  @Nullable String getKafkaConfig();

  void setKafkaConfig(String value);
}
