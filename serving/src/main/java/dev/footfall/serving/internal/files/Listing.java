package dev.footfall.serving.internal.files;

import dev.footfall.export.internal.AnalyzedFolder;
import dev.footfall.folder.internal.PublishedFolder;
import dev.footfall.serving.internal.store.ServedTable;
import dev.footfall.source.UnusableInputException;
import dev.footfall.storage.internal.Storage;
import java.io.IOException;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The served tables' files at one moment.
 *
 * @param analyzed the folder that has runs or daily tables, if one does
 */
public record Listing(@Nullable PublishedFolder analyzed, Map<ServedTable, TableFiles> tables) {
  /** Lists folders, of which only one may have each table. */
  public static Listing of(List<String> roots) throws IOException {
    Map<ServedTable, TableFiles> tables = new EnumMap<>(ServedTable.class);
    PublishedFolder analyzed = null;
    for (String root : roots) {
      Listing one = ofOne(root);
      analyzed = one.analyzed == null ? analyzed : one.analyzed;
      one.tables.forEach(
          (table, files) -> {
            TableFiles other = tables.put(table, files);
            if (other != null) {
              throw new UnusableInputException(
                  "Both %s and %s are there. Give --input only one folder with that table."
                      .formatted(other.folder(), files.folder()));
            }
          });
    }
    return new Listing(analyzed, tables);
  }

  /**
   * Folders as a user typed them. Each must have something to serve, or be one that {@code analyze}
   * is filling.
   */
  public static List<String> roots(List<String> typed) throws IOException {
    Set<String> roots = new LinkedHashSet<>();
    for (String each : typed) {
      String root = Storage.folder(each);
      if (!ofOne(root).tables.isEmpty()) {
        roots.add(root);
      } else if (AnalyzedFolder.isAt(root)) {
        // It refuses another command's runs, which publish would take for a folder with no days.
        roots.add(new AnalyzedFolder(root).root());
      } else {
        throw new UnusableInputException(
            root
                + " holds no tables of analyze, crawl or recommend. Give --input the folder that was their --output.");
      }
    }
    return List.copyOf(roots);
  }

  private static Listing ofOne(String root) throws IOException {
    while (true) {
      PublishedFolder folder = new PublishedFolder(root);
      Map<ServedTable, TableFiles> tables = new EnumMap<>(ServedTable.class);
      try {
        for (ServedTable table : ServedTable.values()) {
          TableFiles files = TableFiles.list(folder, table);
          if (!files.byDay().isEmpty()) {
            tables.put(table, files);
          }
        }
      } catch (UnusableInputException e) {
        if (!folder.isOvertaken()) {
          throw e;
        }
      }
      if (!folder.isOvertaken()) {
        boolean isAnalyzed =
            folder.run() > 0 || tables.keySet().stream().anyMatch(ServedTable::isDaily);
        return new Listing(isAnalyzed ? folder : null, tables);
      }
    }
  }

  /** Those of a table, which may be none. */
  public TableFiles files(ServedTable table) {
    return tables.getOrDefault(table, TableFiles.NONE);
  }

  /** Whether campaigns are as written: so they are in version 1, and in tables with no runs. */
  public boolean keepsCase() throws IOException {
    return analyzed == null
        || !AnalyzedFolder.isAt(analyzed.root())
        || !"false".equals(new AnalyzedFolder(analyzed).flags().get("keepCase"));
  }

  /** The latest run of {@code analyze} or {@code forget}; 0 if there is none. */
  public int run() {
    return analyzed == null ? 0 : analyzed.run();
  }
}
