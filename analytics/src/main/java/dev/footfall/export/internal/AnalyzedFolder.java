package dev.footfall.export.internal;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Maps;
import dev.footfall.folder.internal.Ledger;
import dev.footfall.folder.internal.PublishedFolder;
import dev.footfall.folder.internal.ResultFolder;
import dev.footfall.schema.internal.Table;
import dev.footfall.source.UnusableInputException;
import dev.footfall.storage.internal.InputFile;
import dev.footfall.storage.internal.Storage;
import dev.footfall.table.internal.Staging;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The tables that {@code analyze} wrote, as a batch or a stream. Nothing is written there, and
 * several threads may read.
 */
public final class AnalyzedFolder {
  private static final long TASK_BYTES = 32 << 20;

  private final PublishedFolder published;

  private final Map<String, String> flags;
  private final Map<Table, List<InputFile>> tables = new EnumMap<>(Table.class);

  /** The path of a file that is still staged does not tell its day. */
  private final Map<InputFile, LocalDate> days = new HashMap<>();

  /** Refuses a folder that holds no run of {@code analyze}. */
  public AnalyzedFolder(String path) throws IOException {
    this(new PublishedFolder(Storage.folder(path)));
  }

  /** As a listing found it. */
  public AnalyzedFolder(PublishedFolder published) throws IOException {
    this.published = published;

    this.flags = ledger().flags();
    ResultFolder.checkOwner(published.root(), flags, "analyze");
  }

  private Ledger ledger() throws IOException {
    try {
      return published.ledger().orElseThrow(this::noRun);
    } catch (UnusableInputException e) {
      // A commit that the next one has emptied looks damaged.
      checkUnchanged();
      throw e;
    }
  }

  private UnusableInputException noRun() {
    return new UnusableInputException(
        published.run() == 0
            ? root() + " holds no run of analyze. Give --input the folder that was its --output."
            : root()
                + "/_state is missing, and it says how the tables were made. Copy or restore it.");
  }

  /** Whether a folder holds runs, which the constructor may yet refuse. */
  public static boolean isAt(String path) throws IOException {
    String root = Storage.folder(path);
    return new PublishedFolder(root).run() > 0
        || Storage.of(root).find(root + "/" + ResultFolder.STREAM_PLAN).isPresent();
  }

  /** Files in groups for one task each. Small files share, as every task has a cost of its own. */
  public static List<List<InputFile>> inTasks(List<InputFile> files) {
    List<List<InputFile>> tasks = new ArrayList<>();
    int first = 0;
    long bytes = 0;
    for (int i = 0; i < files.size(); i++) {
      bytes += files.get(i).size();
      if (bytes >= TASK_BYTES || i == files.size() - 1) {
        tasks.add(ImmutableList.copyOf(files.subList(first, i + 1)));
        first = i + 1;
        bytes = 0;
      }
    }
    return tasks;
  }

  /** The stored size of some files. */
  public static long bytesOf(List<InputFile> files) {
    return files.stream().mapToLong(InputFile::size).sum();
  }

  public String root() {
    return published.root();
  }

  /** The flags that the tables were made with. */
  public Map<String, String> flags() {
    return flags;
  }

  /** The manifest of each run, oldest first. */
  public List<JsonNode> manifests() throws IOException {
    return published.manifests();
  }

  /**
   * A table's files, in order of day, as they were when first asked for. Others' files are left
   * out.
   */
  public synchronized List<InputFile> filesOf(Table table) throws IOException {
    List<InputFile> files = tables.get(table);
    if (files == null) {
      Map<String, InputFile> own =
          Maps.filterKeys(published.files(table.label()), path -> Staging.runOf(path) > 0);
      own.forEach((path, file) -> days.put(file, Staging.dayOf(root(), path)));
      files = List.copyOf(own.values());
      tables.put(table, files);
    }
    return files;
  }

  /** The local day of a file that {@link #filesOf} gave. */
  public synchronized LocalDate dayOf(InputFile file) {
    return requireNonNull(days.get(file));
  }

  /** As {@link #filesOf}, refusing a folder that lacks the table. */
  public List<InputFile> required(Table table) throws IOException {
    List<InputFile> files = filesOf(table);
    if (files.isEmpty()) {
      throw new UnusableInputException(
          "%s has no %s table. Run analyze with it among --tables."
              .formatted(root(), table.label()));
    }
    return files;
  }

  /** Fails if a run has committed, or a stream has begun another, since the folder was opened. */
  public void checkUnchanged() throws IOException {
    if (published.isOvertaken()) {
      throw new IOException(
          "Another run changed " + root() + " while it was read. Run this again.");
    }
  }
}
