package dev.footfall.stream.internal;

import dev.footfall.event.internal.Micros;
import dev.footfall.folder.internal.StagedFiles;
import dev.footfall.table.internal.HiddenTables;
import dev.footfall.table.internal.StagedFile;
import dev.footfall.table.internal.Staging;
import dev.footfall.table.internal.TableSource;
import dev.footfall.table.internal.TableWriter;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The tables of {@code analyze}, whose files name their runs. */
public record TableOutput(TableSource tables) implements StreamOutput {
  /** The run in the names of the files that let a table be read before it has rows. */
  private static final int NO_RUN = 0;

  /** Gives each table a file, so that queries work from the start. */
  @Override
  public void begin(StreamFolder folder) throws IOException {
    StreamCompaction.complete(folder, folder.requiredPlan().run());
    Set<String> begun = new HashSet<>();
    for (String table : tables.knownNames()) {
      if (folder.list(table).stream().anyMatch(Staging::isPlaceholder)) {
        begun.add(table);
      }
    }
    Staging staging = Staging.begin(folder.root(), NO_RUN);
    try (TableWriter empty = new TableWriter(staging, "empty", tables.definitions())) {
      empty.addEmptyFiles(
          table -> !begun.contains(table) && !HiddenTables.has(table),
          Micros.day(Micros.of(Instant.now())),
          /* open= */ false);
      folder.storage().forEach(empty.finish(), file -> move(folder, file));
    }
    StagedFiles.discard(folder.resolve(staging.folder()));
  }

  @Override
  public void place(StreamFolder folder, int run, StreamCommit commit) throws IOException {
    if (commit.number() == 1) {
      folder.delete(
          tableFiles(folder).stream()
              .filter(path -> Staging.isOpen(path) && Staging.runOf(path) < run));
    }
    folder.storage().forEach(commit.moves(), file -> move(folder, file));
  }

  @Override
  public void compact(Publisher publisher, List<StreamCommit> commits) throws IOException {
    new StreamCompaction(publisher, tables.knownNames()).after(commits);
  }

  @Override
  public List<String> finish(StreamFolder folder, int run) throws IOException {
    List<String> files = tableFiles(folder);
    for (String table : tables.knownNames()) {
      if (files.stream().anyMatch(path -> path.startsWith(table + "/"))) {
        folder.delete(folder.list(table).stream().filter(Staging::isPlaceholder));
      }
    }
    return files.stream()
        .filter(path -> Staging.runOf(path) == run && !HiddenTables.has(path))
        .toList();
  }

  @Override
  public void withdraw(StreamFolder folder, int run) throws IOException {
    StreamCompaction.complete(folder, run);
    folder.delete(tableFiles(folder).stream().filter(path -> Staging.runOf(path) == run));
  }

  /** The published files of every table. Others' files are left out. */
  private List<String> tableFiles(StreamFolder folder) throws IOException {
    List<String> files = new ArrayList<>();
    for (String table : tables.knownNames()) {
      folder.list(table).stream().filter(path -> Staging.runOf(path) > 0).forEach(files::add);
    }
    return files;
  }

  private static void move(StreamFolder folder, StagedFile file) throws IOException {
    if (!StagedFiles.publish(folder.root(), file)) {
      throw StreamOutput.gone(folder.resolve(file.from()));
    }
  }
}
