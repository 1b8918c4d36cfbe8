package dev.footfall.source.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import java.net.URLDecoder;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * The {@code NAME=VALUE} folders of a lake, which are columns of the files in them. A file's
 * partition is written as its path has it, such as {@code account=shop/currency=USD}.
 */
public final class Partitions {
  /** Among the flags with which a file is read, the one that holds its partition. */
  public static final String FLAG = "partition";

  /** What Hive and DuckDB name the folder of rows that have no value. */
  private static final Set<String> NO_VALUE = Set.of("__HIVE_DEFAULT_PARTITION__", "NULL");

  private Partitions() {}

  /** The partition of a file, by its path below an input. Empty if it has none. */
  static String of(String relativePath) {
    return Splitter.on('/')
        .splitToStream(relativePath.substring(0, relativePath.lastIndexOf('/') + 1))
        .filter(folder -> folder.indexOf('=') > 0)
        .collect(Collectors.joining("/"));
  }

  /** Some flags, for a file in a partition. */
  public static Map<String, String> added(Map<String, String> flags, String partition) {
    Map<String, String> all = new TreeMap<>(flags);
    if (!partition.isEmpty()) {
      all.put(FLAG, partition);
    }
    return all;
  }

  /** The value of each column, which is empty where there is none. */
  public static Map<String, String> columns(String partition) {
    Map<String, String> columns = new LinkedHashMap<>();
    for (String folder : Splitter.on('/').omitEmptyStrings().split(partition)) {
      int equals = folder.indexOf('=');
      String value = folder.substring(equals + 1);
      columns.put(
          unescape(folder.substring(0, equals)), NO_VALUE.contains(value) ? "" : unescape(value));
    }
    return columns;
  }

  /**
   * Whether two files' flags give a column different values, so that equal bytes are other rows.
   */
  public static boolean differ(Map<String, String> flags, Map<String, String> otherFlags) {
    return !Maps.difference(
            columns(flags.getOrDefault(FLAG, "")), columns(otherFlags.getOrDefault(FLAG, "")))
        .entriesDiffering()
        .isEmpty();
  }

  /** Unlike in a form, a plus sign is itself, and so is a percent sign that starts no escape. */
  private static String unescape(String text) {
    return URLDecoder.decode(
        text.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
  }
}
