package dev.footfall.folder.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.footfall.storage.internal.InputFile;
import dev.footfall.storage.internal.Storage;
import dev.footfall.table.internal.StagedFile;
import dev.footfall.table.internal.Staging;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An output folder as its latest run leaves it, for readers that must not write. A commit that is
 * still being carried out counts as done. A stream's unfinished run is read as far as it has come.
 */
public final class PublishedFolder {
  private static final Pattern NUMBERED = Pattern.compile("(\\d{6,9})\\.json");
  private static final String COMMITS = "_state/commits";
  private static final String MANIFESTS = "_runs";

  private final String root;
  private final Storage storage;
  private final int lastManifest;
  private final int lastCommit;
  private final StreamMerge merge;

  /** Looks at a folder, whose path is in its one spelling. */
  public PublishedFolder(String root) throws IOException {
    this.root = root;
    this.storage = Storage.of(root);
    // Manifests first: one that appears after this has its commit in the second listing.
    this.lastManifest = lastNumberIn(MANIFESTS);
    this.lastCommit = lastNumberIn(COMMITS);
    this.merge = StreamMerge.of(root, lastCommit);
  }

  public String root() {
    return root;
  }

  /** The latest run; 0 if there is none. */
  public int run() {
    return Math.max(lastManifest, lastCommit);
  }

  /** Whether a run has since committed or merged files, so that this may have told of both. */
  public boolean isOvertaken() throws IOException {
    // A stream of version 1 has no commits, and the first that follows it continues its numbers.
    return storage.find(commitPath((lastCommit == 0 ? lastManifest : lastCommit) + 1)).isPresent()
        || StreamMerge.of(root, lastCommit).number() != merge.number();
  }

  /** What the latest commit hands on, unless the folder has no commits. */
  public Optional<Ledger> ledger() throws IOException {
    return latest().map(Commit::ledger);
  }

  /** Whether a stream's run is unfinished, so that the tables are ahead of the ledger's state. */
  public boolean isClaimed() throws IOException {
    return latest().filter(Commit::claims).isPresent();
  }

  /** The manifest of each run, oldest first. */
  public List<JsonNode> manifests() throws IOException {
    List<JsonNode> manifests = new ArrayList<>();
    for (InputFile file : storage.list(root + "/" + MANIFESTS)) {
      if (numberOf(file) > 0 && numberOf(file) <= lastManifest) {
        manifests.add(CommitFiles.readVersioned(file.path(), ResultFolder.MANIFEST_VERSION));
      }
    }
    unfinished().map(Commit::manifest).ifPresent(manifests::add);
    return manifests;
  }

  /** The files under one of its folders, in the order of their published paths within it. */
  public Map<String, InputFile> files(String folder) throws IOException {
    Map<String, InputFile> files = new TreeMap<>();
    for (InputFile file : storage.list(root + "/" + folder)) {
      files.put(file.path().substring(root.length() + 1), file);
    }
    Commit commit = unfinished().orElse(null);
    if (commit != null) {
      replace(commit.moves(), commit.deletes(), folder, files);
    } else if (storage.find(root + "/" + ResultFolder.STREAM_PLAN).isPresent()) {
      replace(merge.moves(), merge.deletes(), folder, files);
      // A stream deletes the open rows before it adds its own, but a slow listing can see both.
      int latest = files.keySet().stream().mapToInt(Staging::runOf).max().orElse(0);
      files.keySet().removeIf(path -> Staging.isOpen(path) && Staging.runOf(path) < latest);
    }
    return files;
  }

  private void replace(
      List<StagedFile> moves, List<String> deletes, String folder, Map<String, InputFile> files)
      throws IOException {
    for (StagedFile move : moves) {
      if (move.to().startsWith(folder + "/")) {
        files.put(move.to(), find(move));
      }
    }
    deletes.forEach(files::remove);
  }

  /** The staged place comes first, so a file that moves meanwhile is not missed. */
  private InputFile find(StagedFile move) throws IOException {
    for (String path : List.of(move.from(), move.to())) {
      Optional<InputFile> file = storage.find(root + "/" + path);
      if (file.isPresent()) {
        return file.get();
      }
    }
    throw StoredFaults.damaged(
        root + "/" + move.from(), "run " + lastCommit + " needs it, and it is missing");
  }

  private Optional<Commit> latest() throws IOException {
    return lastCommit == 0
        ? StreamFolderV1.latest(root).map(StreamFolderV1.Entry::commit)
        : Optional.of(CommitFiles.read(commitPath(lastCommit)));
  }

  /** The commit that is still being carried out, if there is one. A stream's claim is none. */
  private Optional<Commit> unfinished() throws IOException {
    return lastCommit > lastManifest
        ? latest().filter(commit -> !commit.claims())
        : Optional.empty();
  }

  private String commitPath(int run) {
    return String.format(Locale.ROOT, "%s/%s/%06d.json", root, COMMITS, run);
  }

  private int lastNumberIn(String folder) throws IOException {
    return storage.list(root + "/" + folder).stream()
        .mapToInt(PublishedFolder::numberOf)
        .max()
        .orElse(0);
  }

  private static int numberOf(InputFile file) {
    Matcher name = NUMBERED.matcher(file.name());
    return name.matches() ? Integer.parseInt(name.group(1)) : 0;
  }
}
