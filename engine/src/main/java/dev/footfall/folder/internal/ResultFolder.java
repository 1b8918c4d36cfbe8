package dev.footfall.folder.internal;

import static dev.footfall.folder.internal.LatestRun.COMMITS;
import static dev.footfall.folder.internal.LatestRun.MANIFESTS;
import static dev.footfall.folder.internal.LatestRun.numbered;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.footfall.source.UnusableInputException;
import dev.footfall.storage.internal.Storage;
import dev.footfall.table.internal.StagedFile;
import dev.footfall.table.internal.Staging;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/**
 * An output folder and its chain of commits. A run stages its files, and commits by creating the
 * next numbered commit file if no one else has. Then it moves the files and writes its manifest.
 * There is no lock and no undo: whoever next opens the folder finishes an unfinished commit.
 *
 * <p>A stream's run is one entry too. It claims its number as it starts, publishes as it goes, and
 * at its end puts a commit in place of the claim. Until then no other run may begin.
 */
public final class ResultFolder {
  /** The format version of manifests. */
  public static final int MANIFEST_VERSION = 1;

  /** The file that describes a stream's latest run. */
  public static final String STREAM_PLAN = "_state/stream.json";

  /** The key, among a folder's flags, of the command that owns it, unless that is analyze. */
  public static final String COMMAND = "command";

  private static final String ANALYZE = "analyze";
  private static final Pattern OF_STATE = Pattern.compile("(\\d{6,9})/.*");

  private final String root;
  private final Storage storage;
  private final int lastRun;
  private Ledger ledger = Ledger.EMPTY;
  private boolean isClaimed;

  /** Whether the latest entry is in a commit file, as it is but for a stream of version 1. */
  private final boolean isStored;

  private ResultFolder(String root) throws IOException {
    this.root = root;
    this.storage = Storage.of(root);
    LatestRun latest = LatestRun.in(root);
    this.lastRun = latest.number();
    this.isStored = latest.implied() == null;
    if (latest.lastManifest() > lastRun) {
      throw StoredFaults.damaged(
          resolve(numbered(COMMITS, latest.lastManifest())), "it is missing");
    } else if (lastRun > 0) {
      try {
        load(latest.commit().orElseThrow());
      } catch (UnusableInputException e) {
        checkNotOvertaken();
        throw e;
      }
    }
  }

  /** Opens a folder of {@code analyze}. */
  public static ResultFolder open(String path) throws IOException {
    return open(path, ANALYZE);
  }

  /**
   * Opens a command's folder, which need not exist, and finishes its last commit if that was cut
   * short. It refuses a folder in which a stream's run is unfinished.
   */
  public static ResultFolder open(String path, String command) throws IOException {
    ResultFolder folder = openForStream(path);
    if (folder.lastRun > 0) {
      checkOwner(folder.root, folder.ledger.flags(), command);
    }
    if (!command.equals(ANALYZE) && (folder.isClaimed || folder.ledger.lastStreamRun() > 0)) {
      throw new UnusableInputException(
          folder.root
              + " is a stream's folder, which only that stream may change. Name another folder.");
    } else if (folder.isClaimed) {
      throw new UnusableInputException(
          "%s is a stream's folder, and its run %d has not finished. Run the stream's command with --stopAtEnd, then this one, and then start the stream again."
              .formatted(folder.root, folder.lastRun));
    }
    return folder;
  }

  /** Opens any command's folder, in which a stream's run may be unfinished. */
  public static ResultFolder openForStream(String path) throws IOException {
    return new ResultFolder(Storage.folder(path));
  }

  /** Refuses a folder whose flags say that another command wrote it. */
  public static void checkOwner(String root, Map<String, String> flags, String command) {
    String owner = flags.getOrDefault(COMMAND, ANALYZE);
    if (!owner.equals(command)) {
      throw new UnusableInputException(
          "%s holds the runs of %s, and not of %s. Name another folder."
              .formatted(root, owner, command));
    }
  }

  /** As {@link #open}, for a command that reads what {@code analyze} wrote. */
  public static ResultFolder openAnalyzed(String path) throws IOException {
    ResultFolder folder = open(path);
    if (folder.lastRun == 0) {
      throw new UnusableInputException(
          folder.root + " holds no run of analyze. Give --input the folder that was its --output.");
    }
    return folder;
  }

  private void load(Commit commit) throws IOException {
    ledger = commit.ledger();
    isClaimed = commit.claims();
    if (isClaimed) {
      return;
    } else if (isComplete(lastRun)) {
      CommitFiles.readVersioned(resolve(numbered(MANIFESTS, lastRun)), MANIFEST_VERSION);
    } else {
      complete(lastRun, commit);
    }
  }

  public String root() {
    return root;
  }

  /** How many runs have committed. */
  public int lastRun() {
    return lastRun;
  }

  public Ledger ledger() {
    return ledger;
  }

  /** A finished run's manifest, unless someone has deleted it. */
  public Optional<JsonNode> manifest(int run) throws IOException {
    return isComplete(run)
        ? Optional.of(
            CommitFiles.readVersioned(resolve(numbered(MANIFESTS, run)), MANIFEST_VERSION))
        : Optional.empty();
  }

  /** The full form of a path within the folder. */
  public String resolve(String path) {
    return root + "/" + path;
  }

  /** Begins an attempt at the next run. */
  public Staging begin() {
    return Staging.begin(root, lastRun + 1).from(ledger.firstDay());
  }

  /** The published files of a table, as paths within the folder. Others' files are left out. */
  public List<String> filesOf(String table) throws IOException {
    return list(table).stream()
        .map(path -> table + "/" + path)
        .filter(path -> Staging.runOf(path) > 0 || Staging.isPlaceholder(path))
        .toList();
  }

  /** Refuses a table's file from a run that the commits do not know, as it would be replaced. */
  public void checkIsCommitted(String path) throws IOException {
    if (Staging.runOf(path) > lastRun) {
      checkNotOvertaken();
      throw StoredFaults.damaged(resolve(COMMITS), "it has no record of " + resolve(path));
    }
  }

  /** Commits and publishes the next run; {@link LostRaceException} if another did first. */
  public void commit(Commit commit) throws IOException {
    int run = lastRun + 1;
    if (!storage.createIfAbsent(resolve(numbered(COMMITS, run)), CommitFiles.encode(commit))) {
      for (String staged : commit.stagingFolders()) {
        StagedFiles.discard(resolve(staged));
      }
      throw new LostRaceException(root);
    }
    complete(run, commit);
  }

  /** The number of a stream's unfinished run, or else of the next run. */
  public int streamRun() {
    return isClaimed ? lastRun : lastRun + 1;
  }

  /**
   * Claims {@link #streamRun} unless it is claimed; {@link LostRaceException} if another did first.
   */
  public void claim(Map<String, String> flags) throws IOException {
    if (isClaimed && isStored) {
      return;
    }
    Commit claim = Commit.claim(ledger.withFlags(RunFlags.combine(flags, ledger.flags())));
    if (!storage.createIfAbsent(
        resolve(numbered(COMMITS, streamRun())), CommitFiles.encode(claim))) {
      throw new LostRaceException(root);
    }
  }

  /**
   * Lets other runs follow a stream's, once all its files and its manifest are in place. It does
   * nothing if that run is not the one that is claimed.
   *
   * @param after what the run hands on; null for what it began with
   */
  public void release(int run, @Nullable Ledger after, JsonNode manifest) throws IOException {
    if (!isClaimed || !isStored || run != lastRun) {
      return;
    }
    Ledger next = requireNonNullElse(after, ledger).afterStream(run);
    Set<String> needed = next.stateFiles();
    // Of its own files, a run loses only the states that its ledger lacks: those of a withdrawn
    // try.
    storage.delete(
        list("_state").stream()
            .filter(
                path ->
                    runOfState(path) < (after != null && path.endsWith(".state") ? run + 1 : run))
            .filter(path -> !needed.contains("_state/" + path))
            .map(path -> resolve("_state/" + path))
            .toList());
    byte[] commit = CommitFiles.encode(new Commit(List.of(), List.of(), next, manifest));
    storage.put(resolve(numbered(COMMITS, run)), new ByteArrayInputStream(commit));
    supersede(run - 1);
  }

  /** Throws {@link LostRaceException} if another run has committed since the folder was opened. */
  private void checkNotOvertaken() throws IOException {
    if (storage.find(resolve(numbered(COMMITS, lastRun + 1))).isPresent()) {
      throw new LostRaceException(root);
    }
  }

  /**
   * Does an attempt's work, up to its commit. If that fails, what it staged is deleted; and if a
   * winning run took its files from under it, the failure is the lost race.
   */
  public <T> T stage(Staging staging, IOSupplier<T> work) throws IOException {
    boolean existed = Storage.isS3(root) || Files.exists(Path.of(root));
    try {
      return work.get();
    } catch (IOException | RuntimeException | OutOfMemoryError | LinkageError failure) {
      StagedFiles.discard(resolve(staging.folder()));
      try {
        if (!existed) {
          storage.tidy(root);
        }
        checkNotOvertaken();
      } catch (LostRaceException lost) {
        throw lost;
      } catch (IOException | UnusableInputException alsoFailed) {
        failure.addSuppressed(alsoFailed);
      }
      throw failure;
    }
  }

  private void complete(int run, Commit commit) throws IOException {
    storage.forEach(commit.moves(), file -> publish(run, file));
    storage.delete(commit.deletes().stream().map(this::resolve).toList());
    StagedFiles.deleteUpTo(root, run);
    supersede(run - 1);
    byte[] manifest =
        Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsBytes(commit.manifest());
    storage.createIfAbsent(resolve(numbered(MANIFESTS, run)), manifest);
  }

  private void supersede(int run) throws IOException {
    if (run > 0) {
      storage.write(resolve(numbered(COMMITS, run)), CommitFiles.SUPERSEDED);
    }
  }

  private void publish(int run, StagedFile file) throws IOException {
    if (!StagedFiles.publish(root, file) && !isComplete(run)) {
      throw StoredFaults.damaged(
          resolve(file.from()), "run " + run + " needs it, and it is missing");
    }
  }

  /** The run of a path under {@code _state}; past any run if it is of none. */
  private static int runOfState(String path) {
    Matcher name = OF_STATE.matcher(path);
    return name.matches() ? Integer.parseInt(name.group(1)) : Integer.MAX_VALUE;
  }

  private boolean isComplete(int run) throws IOException {
    return storage.find(resolve(numbered(MANIFESTS, run))).isPresent();
  }

  private List<String> list(String folder) throws IOException {
    int prefix = resolve(folder).length() + 1;
    return storage.list(resolve(folder)).stream()
        .map(file -> file.path().substring(prefix))
        .toList();
  }
}
