package dev.footfall.adobe.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import dev.footfall.source.internal.Text;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** The tables that give names to the ids in some columns. Each is read when it is first needed. */
public final class Lookups {
  /** For a feed that came with none: ids stay as they are. */
  public static final Lookups NONE = new Lookups(name -> Optional.empty());

  private static final ImmutableMap<String, String> TABLE_BY_COLUMN =
      ImmutableMap.<String, String>builder()
          .put("browser", "browser")
          .put("carrier", "carrier")
          .put("color", "color_depth")
          .put("connection_type", "connection_type")
          .put("country", "country")
          .put("event_list", "event")
          .put("first_hit_ref_type", "referrer_type")
          .put("javascript", "javascript_version")
          .put("language", "languages")
          .put("os", "operating_systems")
          .put("plugins", "plugins")
          .put("ref_type", "referrer_type")
          .put("resolution", "resolution")
          .put("search_engine", "search_engines")
          .put("visit_ref_type", "referrer_type")
          .put("visit_search_engine", "search_engines")
          .buildOrThrow();
  private static final Set<String> LISTS = Set.of("event", "plugins");
  private static final Set<String> OTHER_TABLES =
      Set.of("browser_type", "mobile_attributes", "operating_system_type");

  private final Function<String, Optional<byte[]>> files;

  /** From a way to read a lookup file by its name. */
  Lookups(Function<String, Optional<byte[]>> files) {
    this.files = files;
  }

  /** Whether a file's name is that of a lookup table or the header. */
  static boolean isLookupFile(String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    String table = lower.replaceFirst("\\.tsv$", "");
    return lower.startsWith("column_headers")
        || (lower.endsWith(".tsv")
            && (TABLE_BY_COLUMN.containsValue(table) || OTHER_TABLES.contains(table)));
  }

  /** Turns a column's values into names. A value or a column with no lookup stays as it is. */
  public UnaryOperator<String> decoder(String column, Consumer<String> warn) {
    String table = TABLE_BY_COLUMN.get(column.replaceFirst("^post_", ""));
    if (table == null) {
      return UnaryOperator.identity();
    }
    Optional<byte[]> file = files.apply(table + ".tsv");
    if (file.isEmpty()) {
      warn.accept("The feed has no " + table + ".tsv, so " + column + " holds ids, not names.");
      return UnaryOperator.identity();
    }
    Map<String, String> names = parse(file.get(), 1);
    if (!LISTS.contains(table)) {
      return id -> names.getOrDefault(withoutZeros(id), id);
    }
    return list ->
        Splitter.on(',')
            .splitToStream(list)
            .map(entry -> decodeEntry(entry, names))
            .collect(Collectors.joining(","));
  }

  /** One column of a wider table, by id; empty if the feed came without the table. */
  Map<String, String> column(String table, int column) {
    return files.apply(table + ".tsv").map(file -> parse(file, column)).orElse(Map.of());
  }

  private static String decodeEntry(String entry, Map<String, String> names) {
    int value = entry.indexOf('=');
    String id = value < 0 ? entry : entry.substring(0, value);
    return names.getOrDefault(withoutZeros(id), id) + entry.substring(id.length());
  }

  // Adobe writes these in Latin-1 even for a suite whose hits are UTF-8.
  private static Map<String, String> parse(byte[] file, int column) {
    Map<String, String> names = new HashMap<>();
    Text.ofWhole(file, ISO_8859_1)
        .lines()
        .map(line -> Splitter.on('\t').splitToList(line))
        .filter(fields -> fields.size() > column)
        .forEach(fields -> names.put(withoutZeros(fields.get(0)), fields.get(column)));
    return names;
  }

  private static String withoutZeros(String id) {
    int start = 0;
    while (start < id.length() - 1 && id.charAt(start) == '0') {
      start++;
    }
    return id.substring(start);
  }
}
