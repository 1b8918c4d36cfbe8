package dev.footfall.stream.internal;

import dev.footfall.analysis.internal.AnalysisPlan;
import dev.footfall.event.internal.Micros;
import dev.footfall.source.UnusableInputException;
import dev.footfall.table.internal.StagedFile;
import dev.footfall.table.internal.Staging;
import dev.footfall.table.internal.Table;
import dev.footfall.table.internal.TableWriter;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.kafka.common.KafkaException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Moves a run's staged files into its tables. Any step may be cut short and done again. */
record Publisher(StreamFolder folder, int run, long launch) {
  private static final Logger LOG = LoggerFactory.getLogger(Publisher.class);

  /** The run in the names of the files that let a table be read before it has rows. */
  private static final int NO_RUN = 0;

  /** Gives each table a file, so that queries work from the start. */
  void begin(AnalysisPlan plan) throws IOException {
    // Deleting a staging folder would otherwise take its parent from under another writer.
    folder.storage().write(folder.resolve(Staging.FOLDER + "/in-use"), new byte[0]);
    Staging staging = Staging.begin(folder.root(), NO_RUN);
    try (TableWriter empty = new TableWriter(staging, "empty", plan.schemas())) {
      for (Table table : plan.tables()) {
        if (folder.list(table.label()).stream().noneMatch(Publisher::isPlaceholder)) {
          empty.touch(table, Micros.day(Micros.of(Instant.now())), /* open= */ false);
        }
      }
      move(empty.finish());
    }
    folder.storage().deleteFolder(folder.resolve(staging.folder()));
  }

  /** Publishes those of some commits, given in order, that are not published yet. */
  void publish(List<StreamCommit> commits) throws IOException {
    checkIsLatest();
    Optional<StreamManifest> manifest = apply(commits);
    if (manifest.isPresent()) {
      record(manifest.get());
    }
  }

  /** Ends the run. The ending's file is the commit: once it exists, no checkpoint is used. */
  void end(StreamCommit.Ending ending) throws IOException {
    checkIsLatest();
    folder.end(run, ending);
    completeEnding();
  }

  /** Publishes the run's ending, if it has one that is not published yet. */
  void completeEnding() throws IOException {
    Optional<StreamManifest> manifest =
        apply(folder.ending(run).map(StreamCommit.Ending::commits).orElse(List.of()));
    if (manifest.isEmpty()) {
      return;
    }
    List<String> files = folder.tableFiles();
    for (Table table : Table.values()) {
      if (files.stream().anyMatch(path -> path.startsWith(table.label() + "/"))) {
        folder.delete(folder.list(table.label()).stream().filter(Publisher::isPlaceholder));
      }
    }
    record(
        manifest
            .get()
            .finishedWith(
                files.stream()
                    .filter(path -> Staging.runOf(path) == run)
                    .sorted()
                    .map(StreamManifest.Output::new)
                    .toList()));
    folder.delete(folder.list(StreamFolder.statePath(run - 1, "")).stream());
  }

  /** Takes back what an unfinished run has published. The manifest goes last, as the evidence. */
  void withdraw() throws IOException {
    folder.delete(folder.tableFiles().stream().filter(path -> Staging.runOf(path) == run));
    folder.delete(Stream.of(StreamFolder.manifestPath(run)));
    folder.storage().deleteFolder(folder.resolve(Staging.FOLDER));
  }

  /** Stops a job that a later launch has replaced. */
  void checkIsLatest() throws IOException {
    if (folder.requiredPlan().launch() != launch) {
      throw new IOException(
          "A later command has taken over " + folder.root() + ", so this one has stopped");
    }
  }

  private Optional<StreamManifest> apply(List<StreamCommit> commits) throws IOException {
    long published = folder.published(run);
    StreamManifest manifest = null;
    for (StreamCommit commit : commits) {
      if (commit.number() > published) {
        if (commit.number() == 1) {
          folder.delete(
              folder.tableFiles().stream()
                  .filter(path -> Staging.isOpen(path) && Staging.runOf(path) < run));
        }
        move(commit.moves());
        for (String spent : commit.spent()) {
          folder.storage().deleteFolder(folder.resolve(spent));
        }
        manifest = commit.manifest();
      }
    }
    return Optional.ofNullable(manifest);
  }

  private void move(List<StagedFile> files) throws IOException {
    folder.storage().forEach(files, this::move);
  }

  private void move(StagedFile file) throws IOException {
    try {
      folder.storage().move(folder.resolve(file.from()), folder.resolve(file.to()));
    } catch (NoSuchFileException movedAlready) {
      if (folder.storage().find(folder.resolve(file.to())).isEmpty()) {
        throw new UnusableInputException(
            folder.resolve(file.from())
                + " was staged and is gone. Pass --rebuild to read the run's records again.",
            movedAlready);
      }
    }
  }

  private void record(StreamManifest manifest) throws IOException {
    folder.write(manifest);
    try {
      folder.reading().brokers().commit(manifest.offsets());
    } catch (KafkaException e) {
      // The group's offsets are for watching the lag. No recovery depends on them.
      LOG.warn("The consumer group's offsets were not committed", e);
    }
  }

  private static boolean isPlaceholder(String path) {
    return path.endsWith("/run-000000-empty.parquet");
  }
}
