package dev.footfall.options;

import dev.footfall.options.internal.FlagGroup;
import java.util.List;
import org.apache.beam.sdk.options.Description;
import org.jspecify.annotations.Nullable;

/** The flags by which {@code uniques}, {@code serve} and {@code publish} find their data. */
@FlagGroup(title = "HBase", flags = "store hbaseConfig")
public interface StoreOptions extends InputOptions {
  @Override
  @Description(
      "The output folder of analyze, or its s3:// address. Repeat it for the folders of crawl and recommend, if they are others.")
  @Nullable List<String> getInput();

  @Description(
      "An HBase table, as hbase://HOST:PORT/TABLE, with ZooKeeper's hosts between commas. The port defaults to 2181, and the table to footfall.")
  @Nullable String getStore();

  void setStore(String value);

  @Description(
      "An hbase-site.xml with more settings for HBase's client, at this path on every worker.")
  @Nullable String getHbaseConfig();

  void setHbaseConfig(String value);
}
