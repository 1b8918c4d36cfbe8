package dev.footfall.source.internal;

import dev.footfall.source.UnusableInputException;
import dev.footfall.storage.internal.InputFile;
import dev.footfall.storage.internal.Storage;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tables whose folders hold dead files too, which only their own logs tell from the live ones. */
enum LakeTables {
  DELTA("a Delta", "_delta_log", ".+"),
  ICEBERG("an Iceberg", "metadata", "[^/]+\\.metadata\\.json(\\.gz)?"),
  HUDI("a Hudi", ".hoodie", ".+");

  /** The folders that a table puts between itself and its files. */
  private static final Pattern INNER_FOLDERS = Pattern.compile("(/data)?(/[^/=]+=[^/]*)*$");

  private final String label;
  private final String logFolder;
  private final Pattern logFile;

  LakeTables(String label, String logFolder, String logName) {
    this.label = label;
    this.logFolder = logFolder;
    this.logFile = Pattern.compile("/" + Pattern.quote(logFolder) + "/" + logName + "$");
  }

  /**
   * Refuses files that belong to such a table.
   *
   * @param listing every file under {@code folder}, hidden ones too
   * @param chosen those of them that are to be read
   */
  static void refuse(String folder, List<InputFile> listing, Collection<InputFile> chosen)
      throws IOException {
    String outer = INNER_FOLDERS.matcher(folder).replaceFirst("");
    Map<String, LakeTables> tables = new TreeMap<>();
    for (LakeTables kind : values()) {
      kind.find(listing, tables);
      if (!outer.equals(folder)) {
        kind.find(kind.logOf(outer), tables);
      }
    }
    tables.forEach(
        (table, kind) -> {
          if (chosen.stream().anyMatch(file -> file.path().startsWith(table + "/"))) {
            throw new UnusableInputException(
                "%s is %s table, whose folder holds deleted and replaced rows too. Export its rows to plain Parquet files, and give --input those."
                    .formatted(table, kind.label));
          }
        });
  }

  private void find(List<InputFile> files, Map<String, LakeTables> tables) {
    for (InputFile file : files) {
      Matcher log = logFile.matcher(file.path());
      if (log.find()) {
        tables.put(file.path().substring(0, log.start()), this);
      }
    }
  }

  private List<InputFile> logOf(String table) throws IOException {
    try {
      return Storage.of(table).list(table + "/" + logFolder);
    } catch (UnusableInputException | AccessDeniedException refused) {
      return List.of(); // A reader's rights may end at the input.
    }
  }
}
