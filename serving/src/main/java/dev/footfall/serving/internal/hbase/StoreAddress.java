package dev.footfall.serving.internal.hbase;

import static java.util.Objects.requireNonNullElse;

import dev.footfall.options.StoreOptions;
import dev.footfall.options.internal.FlagValues;
import dev.footfall.source.UnusableInputException;
import dev.footfall.storage.internal.Storage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.TableName;
import org.jspecify.annotations.Nullable;

/**
 * Where a store is. Only the path of its settings travels with a job, as they may hold secrets.
 *
 * @param quorum ZooKeeper's hosts, each perhaps with a port, between commas
 */
public record StoreAddress(String quorum, String table, @Nullable String configFile)
    implements Serializable {
  private static final String HOST = "(?:[\\w.-]+|\\[[\\p{XDigit}:]+\\])(?::\\d{1,5})?";
  private static final Pattern FORM =
      Pattern.compile("hbase://(" + HOST + "(?:," + HOST + ")*)(?:/([^/]+))?/?");
  private static final String EXPECTED = "an address such as hbase://zookeeper:2181/footfall.";

  public static StoreAddress of(StoreOptions options) {
    String typed = FlagValues.required(options.getStore(), "store", "hbase://HOST:PORT/TABLE");
    Matcher parts = FORM.matcher(typed);
    if (!parts.matches()) {
      throw FlagValues.wrong("store", typed.replaceFirst("//.*@", "//...@"), EXPECTED);
    }
    String table = requireNonNullElse(parts.group(2), "footfall");
    try {
      TableName.valueOf(table);
    } catch (IllegalArgumentException e) {
      throw FlagValues.wrong(
          "store", typed, "the address of a table. Use letters, digits, _ and - in its name.");
    }
    String config = options.getHbaseConfig();
    return new StoreAddress(
        parts.group(1), table, config == null ? null : Storage.normalize(config));
  }

  /** The client's settings, under which a call gives up after about so long. */
  Configuration configuration(Duration patience) throws IOException {
    Configuration settings = HBaseConfiguration.create();
    long millis = patience.toMillis();
    settings.setLong(HConstants.HBASE_CLIENT_OPERATION_TIMEOUT, millis);
    settings.setLong(HConstants.HBASE_CLIENT_META_OPERATION_TIMEOUT, millis);
    settings.setLong(HConstants.HBASE_RPC_TIMEOUT_KEY, millis);
    // The pauses between tries are 0.1, 0.2, 0.3, 0.5, 1, 2 and 4 seconds, and then 10.
    settings.setLong(HConstants.HBASE_CLIENT_RETRIES_NUMBER, 3 + patience.toSeconds() / 10);
    settings.setInt("zookeeper.recovery.retry", 1);
    settings.setLong(HConstants.ZK_SESSION_TIMEOUT, millis);
    if (configFile != null) {
      readConfigFile(configFile).forEach(entry -> settings.set(entry.getKey(), entry.getValue()));
    }
    settings.set(HConstants.ZOOKEEPER_QUORUM, quorum);
    return settings;
  }

  private static Configuration readConfigFile(String path) throws IOException {
    try {
      Configuration file = new Configuration(false);
      file.addResource(new ByteArrayInputStream(Storage.of(path).read(path)));
      file.size(); // It is parsed when it is first used.
      return file;
    } catch (NoSuchFileException | RuntimeException e) {
      throw new UnusableInputException(
          "--hbaseConfig="
              + path
              + " is missing, or is not XML like hbase-site.xml. Check the file on every machine.",
          e);
    }
  }

  @Override
  public String toString() {
    return "hbase://" + quorum + "/" + table;
  }
}
