package dev.footfall.stream.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.footfall.folder.internal.Json;
import dev.footfall.folder.internal.ResultFolder;
import dev.footfall.folder.internal.RunFlags;
import dev.footfall.folder.internal.StagedFiles;
import dev.footfall.kafka.internal.ReadPlan;
import dev.footfall.source.UnusableInputException;
import dev.footfall.storage.internal.Storage;
import dev.footfall.table.internal.Staging;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The files by which a stream's output folder is run. Checkpoints hold this record. */
public record StreamFolder(String root) implements ReadPlan.Source {
  private static final String PLAN = ResultFolder.STREAM_PLAN;

  /** The key, among a plan's flags, of the command that owns the folder, unless that is analyze. */
  public static final String COMMAND = ResultFolder.COMMAND;

  /**
   * Opens a folder that is a command's stream, or could become one. Only analyze follows a batch.
   */
  public static StreamFolder open(String path, String command) throws IOException {
    StreamFolder folder = new StreamFolder(Storage.folder(path));
    Optional<StreamPlan> plan = folder.plan();
    boolean hasBatches = plan.isEmpty() && !folder.list("_runs").isEmpty();
    boolean followsBatch = command.equals("analyze") && !folder.list("_state/commits").isEmpty();
    if ((hasBatches && !followsBatch) || !folder.owner().orElse(command).equals(command)) {
      throw new UnusableInputException(
          folder.root()
              + " holds other runs, and a stream needs a folder of its own. Name a new "
              + flagOf(command)
              + ".");
    }
    return folder;
  }

  private Optional<String> owner() throws IOException {
    ResultFolder log = log();
    return log.lastRun() == 0
        ? Optional.empty()
        : Optional.of(log.ledger().flags().getOrDefault(COMMAND, "analyze"));
  }

  /** The folder's chain of commits, as it is now. */
  public ResultFolder log() throws IOException {
    return ResultFolder.openForStream(root);
  }

  /** The flags that a stream of {@code analyze} keeps when they are left out. */
  public Map<String, String> keptFlags() throws IOException {
    return RunFlags.combine(log().ledger().flags(), plan().map(StreamPlan::flags).orElse(Map.of()));
  }

  /** The flag that names a command's folder. */
  static String flagOf(@Nullable String command) {
    return "ingest".equals(command) ? "--badOutput" : "--output";
  }

  @Override
  public ReadPlan reading() throws IOException {
    return requiredPlan().reading();
  }

  /** The latest run, if there has been one. */
  public Optional<StreamPlan> plan() throws IOException {
    return read(PLAN, StreamPlan.class, StreamPlan.VERSION);
  }

  public StreamPlan requiredPlan() throws IOException {
    return plan()
        .orElseThrow(
            () ->
                new UnusableInputException(
                    "A worker cannot find "
                        + resolve(PLAN)
                        + ". On a cluster, --output must be a place that every machine shares."));
  }

  void write(StreamPlan plan) throws IOException {
    replace(PLAN, plan);
  }

  /** A run's manifest, if it has published anything. */
  public Optional<StreamManifest> manifest(int run) throws IOException {
    return read(manifestPath(run), StreamManifest.class, StreamManifest.VERSION);
  }

  void write(StreamManifest manifest) throws IOException {
    replace(manifestPath(manifest.run()), manifest);
  }

  /** How many of a run's commits are published. */
  public long published(int run) throws IOException {
    return manifest(run).map(StreamManifest::commit).orElse(0L);
  }

  public Optional<StreamCommit.Ending> ending(int run) throws IOException {
    return read(
        statePath(run, "ending.json"), StreamCommit.Ending.class, StreamCommit.Ending.VERSION);
  }

  /** Ends a run, unless an earlier attempt has. */
  void end(int run, StreamCommit.Ending ending) throws IOException {
    storage()
        .createIfAbsent(resolve(statePath(run, "ending.json")), Json.write(ending).getBytes(UTF_8));
  }

  public static String manifestPath(int run) {
    return String.format(Locale.ROOT, "_runs/%06d.json", run);
  }

  public static String statePath(int run, String name) {
    return String.format(Locale.ROOT, "_state/%06d/%s", run, name);
  }

  /** The paths, within the output folder, of the files under one of its folders. */
  public List<String> list(String folder) throws IOException {
    return storage().list(resolve(folder)).stream()
        .map(file -> file.path().substring(root.length() + 1))
        .toList();
  }

  public void delete(Stream<String> paths) throws IOException {
    storage().delete(paths.map(this::resolve).toList());
  }

  public String resolve(String path) {
    return root + "/" + path;
  }

  public Storage storage() {
    return Storage.of(root);
  }

  /** A versioned file of JSON, if there is one. */
  public <T> Optional<T> read(String path, Class<T> type, int newestKnown) throws IOException {
    try {
      JsonNode stored = Json.MAPPER.readTree(storage().read(resolve(path)));
      if (stored.path("version").asInt() > newestKnown) {
        throw new UnusableInputException(
            resolve(path) + " was written by a newer Footfall. Upgrade this one.");
      }
      return Optional.of(Json.MAPPER.readerFor(type).readValue(stored.toString()));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    } catch (JacksonException e) {
      throw new UnusableInputException(
          resolve(path) + " is damaged. Restore it, or start a new --output folder.", e);
    }
  }

  /** Through a draft, so that no reader and no crash sees half a file. */
  public void replace(String path, Object value) throws IOException {
    String draft = resolve(Staging.FOLDER + "/" + UUID.randomUUID());
    storage().write(draft, Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsBytes(value));
    if (!StagedFiles.move(draft, resolve(path))) {
      throw new NoSuchFileException(draft);
    }
  }
}
