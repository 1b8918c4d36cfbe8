package dev.footfall.source.internal;

import dev.footfall.storage.internal.InputFile;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the name of a file says of its content. */
public final class FileNames {
  private static final String TEXT = "(?:csv|tsv|tab|txt|psv|jsonl?|ndjson)";

  /** What the rotation of logs adds to a name, as in {@code events.csv.1}. */
  private static final String ROTATION = "[.-]\\d[\\d._-]*";

  private static final Pattern DATA =
      Pattern.compile("(?i).*\\.(" + TEXT + "(" + ROTATION + ")?|parquet|pq|avro|gz|zip|tgz|tar)");
  private static final Pattern UNREAD_PACKING =
      Pattern.compile(
          "(?i).*\\."
              + TEXT
              + "(?:"
              + ROTATION
              + ")?\\.(bz2|xz|zst|zstd|lz4|lzo|snappy|br|deflate|7z)");
  private static final Pattern NOTE =
      Pattern.compile("(?i)readme.*|(licen[cs]e|notice)(\\.txt)?|.*\\.md");
  private static final Pattern JSON =
      Pattern.compile("(?i).*\\.(jsonl?|ndjson)(" + ROTATION + ")?(\\.gz)?");
  private static final Pattern PARQUET = Pattern.compile("(?i).*\\.(parquet|pq)");

  private static final Pattern COMPRESSED = Pattern.compile("(?i).*\\.(gz|tgz|zip|parquet|pq)");

  private FileNames() {}

  public static boolean isData(InputFile file) {
    return DATA.matcher(file.name()).matches();
  }

  /** Whether it is for people, as a README or a licence is. */
  public static boolean isNote(InputFile file) {
    return NOTE.matcher(file.name()).matches();
  }

  public static boolean isCompressed(InputFile file) {
    return COMPRESSED.matcher(file.name()).matches();
  }

  public static boolean isJson(InputFile file) {
    return JSON.matcher(file.name()).matches();
  }

  public static boolean isAvro(InputFile file) {
    return file.name().toLowerCase(Locale.ROOT).endsWith(".avro");
  }

  public static boolean isParquet(InputFile file) {
    return PARQUET.matcher(file.name()).matches();
  }

  /** Whether it may hold fields between tabs or commas, as it is named for nothing else. */
  public static boolean mayBeSeparatedText(InputFile file) {
    return !isJson(file) && !isParquet(file) && !isAvro(file);
  }

  /** The ending of a text file that is compressed in a way that is not read, such as {@code xz}. */
  public static Optional<String> unreadPacking(InputFile file) {
    Matcher packed = UNREAD_PACKING.matcher(file.name());
    return packed.matches() ? Optional.of(packed.group(1)) : Optional.empty();
  }
}
