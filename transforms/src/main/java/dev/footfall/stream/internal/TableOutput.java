package dev.footfall.stream.internal;

import dev.footfall.analysis.internal.AnalysisPlan;
import dev.footfall.event.internal.Micros;
import dev.footfall.table.internal.StagedFile;
import dev.footfall.table.internal.Staging;
import dev.footfall.table.internal.Table;
import dev.footfall.table.internal.TableWriter;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The tables of {@code analyze}, whose files name their runs.
 *
 * @param plan says which tables to begin; null for none
 */
public record TableOutput(@Nullable AnalysisPlan plan) implements StreamOutput {
  /** The run in the names of the files that let a table be read before it has rows. */
  private static final int NO_RUN = 0;

  /** Gives each table a file, so that queries work from the start. */
  @Override
  public void begin(StreamFolder folder) throws IOException {
    if (plan == null) {
      return;
    }
    Staging staging = Staging.begin(folder.root(), NO_RUN);
    try (TableWriter empty = new TableWriter(staging, "empty", plan.schemas())) {
      for (Table table : plan.tables()) {
        if (folder.list(table.label()).stream().noneMatch(TableOutput::isPlaceholder)) {
          empty.touch(table, Micros.day(Micros.of(Instant.now())), /* open= */ false);
        }
      }
      folder.storage().forEach(empty.finish(), file -> move(folder, file));
    }
    folder.storage().deleteFolder(folder.resolve(staging.folder()));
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
  public List<String> finish(StreamFolder folder, int run) throws IOException {
    List<String> files = tableFiles(folder);
    for (Table table : Table.values()) {
      if (files.stream().anyMatch(path -> path.startsWith(table.label() + "/"))) {
        folder.delete(folder.list(table.label()).stream().filter(TableOutput::isPlaceholder));
      }
    }
    return files.stream().filter(path -> Staging.runOf(path) == run).toList();
  }

  @Override
  public void withdraw(StreamFolder folder, int run) throws IOException {
    folder.delete(tableFiles(folder).stream().filter(path -> Staging.runOf(path) == run));
  }

  /** The published files of every table. Others' files are left out. */
  private static List<String> tableFiles(StreamFolder folder) throws IOException {
    List<String> files = new ArrayList<>();
    for (Table table : Table.values()) {
      folder.list(table.label()).stream()
          .filter(path -> Staging.runOf(path) > 0)
          .forEach(files::add);
    }
    return files;
  }

  private static void move(StreamFolder folder, StagedFile file) throws IOException {
    try {
      folder.storage().move(folder.resolve(file.from()), folder.resolve(file.to()));
    } catch (NoSuchFileException movedAlready) {
      if (folder.storage().find(folder.resolve(file.to())).isEmpty()) {
        throw StreamOutput.gone(folder.resolve(file.from()), movedAlready);
      }
    }
  }

  private static boolean isPlaceholder(String path) {
    return path.endsWith("/run-000000-empty.parquet");
  }
}
