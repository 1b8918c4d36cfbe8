package dev.footfall.folder.internal;

import static dev.footfall.folder.internal.LatestRun.COMMITS;
import static dev.footfall.folder.internal.LatestRun.MANIFESTS;
import static dev.footfall.folder.internal.LatestRun.numbered;

import com.fasterxml.jackson.databind.JsonNode;
import dev.footfall.storage.internal.InputFile;
import dev.footfall.storage.internal.Storage;
import dev.footfall.table.internal.StagedFile;
import dev.footfall.table.internal.Staging;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * An output folder as its latest run leaves it, for readers that must not write. A commit that is
 * still being carried out counts as done. A stream's unfinished run is read as far as it has come.
 */
public final class PublishedFolder {
  private final String root;
  private final Storage storage;
  private final LatestRun latest;
  private final StreamMerge merge;

  /** Looks at a folder, whose path is in its one spelling. */
  public PublishedFolder(String root) throws IOException {
    this.root = root;
    this.storage = Storage.of(root);
    this.latest = LatestRun.in(root);
    this.merge = StreamMerge.of(root, latest.number());
  }

  public String root() {
    return root;
  }

  /** The latest run; 0 if there is none. */
  public int run() {
    return Math.max(latest.lastManifest(), latest.number());
  }

  /** Whether a run has since committed or merged files, so that this may have told of both. */
  public boolean isOvertaken() throws IOException {
    return storage.find(root + "/" + numbered(COMMITS, run() + 1)).isPresent()
        || StreamMerge.of(root, latest.number()).number() != merge.number();
  }

  /** What the latest commit hands on, unless the folder has no commits. */
  public Optional<Ledger> ledger() throws IOException {
    return latest.commit().map(Commit::ledger);
  }

  /** Whether a stream's run is unfinished, so that the tables are ahead of the ledger's state. */
  public boolean isClaimed() throws IOException {
    return latest.commit().filter(Commit::claims).isPresent();
  }

  /** The manifest of each run, oldest first. */
  public List<JsonNode> manifests() throws IOException {
    List<JsonNode> manifests = new ArrayList<>();
    String folder = root + "/" + MANIFESTS;
    for (InputFile file : storage.list(folder)) {
      int run = LatestRun.numberOf(file, folder);
      if (run > 0 && run <= latest.lastManifest()) {
        manifests.add(CommitFiles.readVersioned(file.path(), ResultFolder.MANIFEST_VERSION));
      }
    }
    unfinished().map(Commit::manifest).ifPresent(manifests::add);
    return manifests;
  }

  /** The manifest of the latest run that has one. */
  public Optional<JsonNode> lastManifest() throws IOException {
    Optional<JsonNode> pending = unfinished().map(Commit::manifest);
    if (pending.isPresent() || latest.lastManifest() == 0) {
      return pending;
    }
    String path = root + "/" + numbered(MANIFESTS, latest.lastManifest());
    return Optional.of(CommitFiles.readVersioned(path, ResultFolder.MANIFEST_VERSION));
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
      int newest = files.keySet().stream().mapToInt(Staging::runOf).max().orElse(0);
      files.keySet().removeIf(path -> Staging.isOpen(path) && Staging.runOf(path) < newest);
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
        root + "/" + move.from(), "run " + run() + " needs it, and it is missing");
  }

  /** The commit that is still being carried out, if there is one. A stream's claim is none. */
  private Optional<Commit> unfinished() throws IOException {
    return latest.number() > latest.lastManifest()
        ? latest.commit().filter(commit -> !commit.claims())
        : Optional.empty();
  }
}
