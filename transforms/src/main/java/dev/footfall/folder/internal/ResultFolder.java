package dev.footfall.folder.internal;

import dev.footfall.source.UnusableInputException;
import dev.footfall.storage.internal.Storage;
import dev.footfall.table.internal.StagedFile;
import dev.footfall.table.internal.Staging;
import dev.footfall.table.internal.Table;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.function.IOSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * An output folder and its chain of commits. A run stages its files, and commits by creating the
 * next numbered commit file if no one else has. Then it moves the files and writes its manifest.
 * There is no lock and no undo: whoever next opens the folder finishes an unfinished commit.
 */
public final class ResultFolder {
  /** The format version of manifests. */
  public static final int MANIFEST_VERSION = 1;

  private static final Logger LOG = LoggerFactory.getLogger(ResultFolder.class);

  /** The file that marks the folder of a stream, which has no chain of commits. */
  public static final String STREAM_PLAN = "_state/stream.json";

  /** The key, among a folder's flags, of the command that owns it, unless that is analyze. */
  public static final String COMMAND = "command";

  private static final String ANALYZE = "analyze";
  private static final String COMMITS = "_state/commits";
  private static final String MANIFESTS = "_runs";
  private static final Pattern NUMBERED = Pattern.compile("(\\d{6,9})\\.json");
  private static final Pattern STAGED = Pattern.compile("(\\d{1,9})-[^/]+/.*");

  private final String root;
  private final Storage storage;
  private final int lastRun;
  private Ledger ledger = Ledger.EMPTY;

  private ResultFolder(String root) throws IOException {
    this.root = root;
    this.storage = Storage.of(root);
    if (storage.find(resolve(STREAM_PLAN)).isPresent()) {
      throw new UnusableInputException(
          root + " is a stream's folder, which only that stream may change. Name another folder.");
    }
    // Manifests first: one that appears after this has its commit in the second listing.
    int lastManifest = lastNumberIn(MANIFESTS);
    this.lastRun = lastNumberIn(COMMITS);
    if (lastManifest > lastRun) {
      throw StoredFaults.damaged(resolve(numbered(COMMITS, lastManifest)), "it is missing");
    }
  }

  /** Opens a folder of {@code analyze}. */
  public static ResultFolder open(String path) throws IOException {
    return open(path, ANALYZE);
  }

  /**
   * Opens a command's folder, which need not exist, and finishes its last commit if that was cut
   * short.
   */
  public static ResultFolder open(String path, String command) throws IOException {
    ResultFolder folder = new ResultFolder(Storage.folder(path));
    if (folder.lastRun > 0) {
      try {
        folder.load();
      } catch (UnusableInputException e) {
        folder.checkNotOvertaken();
        throw e;
      }
      checkOwner(folder.root, folder.ledger.flags(), command);
    }
    return folder;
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

  private void load() throws IOException {
    Commit commit = CommitFiles.read(resolve(numbered(COMMITS, lastRun)));
    ledger = commit.ledger();
    if (isComplete(lastRun)) {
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

  /** The full form of a path within the folder. */
  public String resolve(String path) {
    return root + "/" + path;
  }

  /** Begins an attempt at the next run. */
  public Staging begin() {
    return Staging.begin(root, lastRun + 1);
  }

  /** The published files of a table, as paths within the folder. Others' files are left out. */
  public List<String> filesOf(Table table) throws IOException {
    return list(table.label()).stream()
        .map(path -> table.label() + "/" + path)
        .filter(path -> Staging.runOf(path) > 0)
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
        discard(staged);
      }
      throw new LostRaceException(root);
    }
    complete(run, commit);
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
    } catch (IOException | RuntimeException | OutOfMemoryError failure) {
      discard(staging.folder());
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

  private void discard(String stagingFolder) {
    try {
      storage.deleteFolder(resolve(stagingFolder));
    } catch (IOException | UncheckedIOException | UnusableInputException e) {
      // A winning run may be deleting the same files. Any that stay go with the next commit.
      LOG.warn("Could not delete {}", resolve(stagingFolder), e);
    }
  }

  private void complete(int run, Commit commit) throws IOException {
    storage.forEach(commit.moves(), file -> publish(run, file));
    storage.delete(commit.deletes().stream().map(this::resolve).toList());
    deleteStagedUpTo(run);
    if (run > 1) {
      storage.write(resolve(numbered(COMMITS, run - 1)), CommitFiles.SUPERSEDED);
    }
    byte[] manifest =
        Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsBytes(commit.manifest());
    storage.createIfAbsent(resolve(numbered(MANIFESTS, run)), manifest);
  }

  private void publish(int run, StagedFile file) throws IOException {
    try {
      storage.move(resolve(file.from()), resolve(file.to()));
    } catch (NoSuchFileException movedAlready) {
      if (storage.find(resolve(file.to())).isEmpty() && !isComplete(run)) {
        throw StoredFaults.damaged(
            resolve(file.from()), "run " + run + " needs it, and it is missing");
      }
    }
  }

  /** Attempts at this or an earlier run can never commit now. */
  private void deleteStagedUpTo(int run) throws IOException {
    List<String> spent = new ArrayList<>();
    for (String path : list(Staging.FOLDER)) {
      Matcher name = STAGED.matcher(path);
      if (name.matches() && Integer.parseInt(name.group(1)) <= run) {
        spent.add(resolve(Staging.FOLDER + "/" + path));
      }
    }
    storage.delete(spent);
    storage.tidy(resolve(Staging.FOLDER));
  }

  private boolean isComplete(int run) throws IOException {
    return storage.find(resolve(numbered(MANIFESTS, run))).isPresent();
  }

  private int lastNumberIn(String folder) throws IOException {
    return list(folder).stream()
        .map(NUMBERED::matcher)
        .filter(Matcher::matches)
        .mapToInt(name -> Integer.parseInt(name.group(1)))
        .max()
        .orElse(0);
  }

  private List<String> list(String folder) throws IOException {
    int prefix = resolve(folder).length() + 1;
    return storage.list(resolve(folder)).stream()
        .map(file -> file.path().substring(prefix))
        .toList();
  }

  private static String numbered(String folder, int run) {
    return String.format(Locale.ROOT, "%s/%06d.json", folder, run);
  }
}
