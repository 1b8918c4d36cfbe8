package dev.footfall.stream.internal;

import dev.footfall.folder.internal.Json;
import dev.footfall.folder.internal.StagedFiles;
import dev.footfall.source.UnusableInputException;
import dev.footfall.table.internal.Staging;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.kafka.common.KafkaException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Moves a run's staged files into place. Any step may be cut short and done again. */
public record Publisher(StreamFolder folder, int run, long launch, StreamOutput output)
    implements Serializable {
  private static final Logger LOG = LoggerFactory.getLogger(Publisher.class);

  /** Readies the folder for a launch. */
  void begin() throws IOException {
    // Deleting a staging folder would otherwise take its parent from under another writer.
    folder.storage().write(folder.resolve(Staging.FOLDER + "/in-use"), new byte[0]);
    output.begin(folder);
  }

  /** Publishes those of some commits, given in order, that are not published yet. */
  public void publish(List<StreamCommit> commits) throws IOException {
    checkIsLatest();
    Optional<StreamManifest> manifest = apply(commits);
    if (manifest.isPresent()) {
      record(manifest.get());
      output.compact(this, commits);
    }
  }

  /** Ends the run. The ending's file is the commit: once it exists, no checkpoint is used. */
  public void end(StreamCommit.Ending ending) throws IOException {
    checkIsLatest();
    folder.end(run, ending);
    completeEnding();
  }

  /** Does what is left to do of the run's ending, if it has one, and lets other runs follow. */
  public void completeEnding() throws IOException {
    Optional<StreamCommit.Ending> ending = folder.ending(run);
    if (ending.isEmpty()) {
      return;
    }
    Optional<StreamManifest> applied = apply(ending.get().commits());
    if (applied.isPresent()) {
      folder.write(applied.get());
    }
    Optional<StreamManifest> manifest =
        folder.manifest(run).filter(last -> last.finished() == null);
    if (manifest.isPresent()) {
      output.compact(this, ending.get().commits());
      record(
          manifest
              .get()
              .finishedWith(
                  output.finish(folder, run).stream()
                      .sorted()
                      .map(StreamManifest.Output::new)
                      .toList()));
    }
    folder
        .log()
        .release(
            run,
            ending.get().ledger(),
            Json.MAPPER.valueToTree(folder.manifest(run).orElseThrow()));
  }

  /**
   * Takes back what an unfinished run has published. Its manifest is deleted last, so that a
   * withdrawal that is cut short is noticed and done again.
   */
  void withdraw() throws IOException {
    output.withdraw(folder, run);
    folder.delete(Stream.of(StreamFolder.manifestPath(run)));
    StagedFiles.deleteAfterStream(folder.root(), run);
  }

  /**
   * Drops the published ones from the commits that a job's state holds, of which it has made so
   * many.
   */
  public void dropPublished(List<StreamCommit> pending, long made) throws IOException {
    long published = folder.published(run);
    if (published > made) {
      throw new UnusableInputException(
          "The job's state is older than the files in "
              + folder.root()
              + ", so rows would be written twice. Resume from the newest checkpoint, or pass --rebuild.");
    }
    pending.removeIf(commit -> commit.number() <= published);
  }

  /** Stops a job that a later launch has replaced. */
  public void checkIsLatest() throws IOException {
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
        output.place(folder, run, commit);
        for (String spent : commit.spent()) {
          StagedFiles.discard(folder.resolve(spent));
        }
        manifest = commit.manifest();
      }
    }
    return Optional.ofNullable(manifest);
  }

  private void record(StreamManifest manifest) throws IOException {
    folder.write(manifest);
    output.published(folder);
    try {
      folder.reading().brokers().commit(manifest.offsets());
    } catch (KafkaException e) {
      // The group's offsets are for watching the lag. No recovery depends on them.
      LOG.warn("The consumer group's offsets were not committed", e);
    }
  }
}
