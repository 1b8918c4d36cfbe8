package dev.footfall.runners.direct.internal;

import org.apache.beam.sdk.options.Default;
import org.apache.beam.sdk.options.Description;
import org.apache.beam.sdk.options.PipelineOptions;
import org.jspecify.annotations.Nullable;

/** The flags of {@code generate}. */
public interface GenerateOptions extends PipelineOptions {
  @Description("The local folder to write to.")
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
}
