package dev.footfall.options;

import dev.footfall.options.internal.FlagGroup;
import java.util.List;
import org.apache.beam.sdk.options.Description;
import org.jspecify.annotations.Nullable;

/** The flags of {@code ingest}. */
@FlagGroup(title = FlagGroup.USUAL, flags = "input tenants schemas badOutput")
@FlagGroup(title = "Reading", flags = "format replay rebuild")
@FlagGroup(title = "Writing", flags = "targetFileSize writers lakeTimeout")
public interface IngestOptions extends InputOptions, StreamOptions {
  @Override
  @Description(
      "XDM messages, as a file, folder, glob or s3:// address; or kafka://host:port/topic. May repeat.")
  @Nullable List<String> getInput();

  @Description("The JSON file that gives each tenant's id, location and source of credentials.")
  @Nullable String getTenants();

  void setTenants(String value);

  @Description("The folder of XDM schemas, which are found by their $id.")
  @Nullable String getSchemas();

  void setSchemas(String value);

  @Description(
      "The job's own folder: dead letters, manifests, and the files of lakes that are down.")
  @Nullable String getBadOutput();

  void setBadOutput(String value);

  @Description("json or smile. Default: whichever each message's first bytes show.")
  @Nullable String getFormat();

  void setFormat(String value);

  @Description("The size of a full Parquet file, such as 64MB. Default: 128MB.")
  @Nullable String getTargetFileSize();

  void setTargetFileSize(String value);

  @Description(
      "The most writers that a busy table is spread over. Default: 8 for a topic; for files, by their size.")
  @Nullable Integer getWriters();

  void setWriters(Integer value);

  @Description("Read nothing, and deliver the files that are parked in --badOutput.")
  boolean getReplay();

  void setReplay(boolean value);

  @Description(
      "How long a command that is ending waits for a lake that takes no file. Default: 30s.")
  @Nullable String getLakeTimeout();

  void setLakeTimeout(String value);

  @Description(
      "Take back a stream's unfinished run, whose checkpoints are lost, and read its records again.")
  boolean getRebuild();

  void setRebuild(boolean value);
}
