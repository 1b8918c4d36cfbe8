package dev.footfall.export.internal;

import com.google.common.collect.ImmutableList;
import dev.footfall.folder.internal.ResultFolder;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.InputFile;
import dev.footfall.storage.internal.Storage;
import dev.footfall.stream.internal.StreamFolder;
import dev.footfall.stream.internal.StreamPlan;
import dev.footfall.table.internal.Staging;
import dev.footfall.table.internal.Table;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The tables that {@code analyze} wrote, as a batch or a stream, for a command that reads them. */
public final class AnalyzedFolder {
  private static final long TASK_BYTES = 32 << 20;

  private final String root;
  private final LastRun lastRun;

  private record LastRun(int number, Map<String, String> flags) {
    static LastRun of(String root) throws IOException {
      Optional<StreamPlan> stream = new StreamFolder(root).plan();
      if (stream.isPresent()) {
        ResultFolder.checkOwner(root, stream.get().flags(), "analyze");
        return new LastRun(stream.get().run(), stream.get().flags());
      }
      ResultFolder batch = ResultFolder.openAnalyzed(root);
      return new LastRun(batch.lastRun(), batch.ledger().flags());
    }
  }

  /** Refuses a folder that holds no run. */
  public AnalyzedFolder(String path) throws IOException {
    this.root = Storage.folder(path);
    this.lastRun = LastRun.of(root);
  }

  /** Whether {@code analyze} has written to a folder. */
  public static boolean isAt(String path) throws IOException {
    String root = Storage.folder(path);
    return new StreamFolder(root).plan().isPresent() || ResultFolder.open(root).lastRun() > 0;
  }

  /** The local day of a table's file. */
  public static LocalDate dayOf(String path) {
    int start = path.lastIndexOf("/date=") + "/date=".length();
    return LocalDate.parse(path.substring(start, path.indexOf('/', start)));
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
    return root;
  }

  /** The flags that the tables were made with. */
  public Map<String, String> flags() {
    return lastRun.flags();
  }

  /** A table's files, in path order. Others' files are left out. */
  public List<InputFile> filesOf(Table table) throws IOException {
    int prefix = root.length() + 1;
    return Storage.of(root).list(root + "/" + table.label()).stream()
        .filter(file -> Staging.runOf(file.path().substring(prefix)) > 0)
        .toList();
  }

  /** As {@link #filesOf}, refusing a folder that lacks the table. */
  public List<InputFile> required(Table table) throws IOException {
    List<InputFile> files = filesOf(table);
    if (files.isEmpty()) {
      throw new UnusableInputException(
          "%s has no %s table. Run analyze with it among --tables.".formatted(root, table.label()));
    }
    return files;
  }

  /** Fails if a run has committed since the folder was opened. */
  public void checkUnchanged() throws IOException {
    if (LastRun.of(root).number() != lastRun.number()) {
      throw new IOException("Another run changed " + root + " while it was read. Run this again.");
    }
  }
}
