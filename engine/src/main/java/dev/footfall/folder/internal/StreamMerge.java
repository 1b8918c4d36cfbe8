package dev.footfall.folder.internal;

import dev.footfall.storage.internal.Storage;
import dev.footfall.table.internal.StagedFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Locale;

/**
 * The latest merge of files in a stream's run, which cannot add a commit to the chain. It is stored
 * before any file moves, and like a commit it then counts as done.
 *
 * @param number how many merges the run has made
 * @param lastDay the local epoch day up to which nothing is left to merge
 * @param moves the merged files; none once they are in place
 * @param deletes the files that they replace
 */
public record StreamMerge(
    int version, int number, int lastDay, List<StagedFile> moves, List<String> deletes) {
  private static final int VERSION = 1;
  private static final StreamMerge NONE =
      new StreamMerge(VERSION, 0, Integer.MIN_VALUE, List.of(), List.of());

  /** That of a run, or one with the number 0. */
  public static StreamMerge of(String root, int run) throws IOException {
    try {
      return Json.MAPPER.treeToValue(
          CommitFiles.readVersioned(pathOf(root, run), VERSION), StreamMerge.class);
    } catch (NoSuchFileException none) {
      return NONE;
    }
  }

  /** The one that follows it. */
  public StreamMerge next(List<StagedFile> files, List<String> replaced, int doneTo) {
    return new StreamMerge(VERSION, number + (files.isEmpty() ? 0 : 1), doneTo, files, replaced);
  }

  public void store(String root, int run) throws IOException {
    Storage.of(root)
        .put(pathOf(root, run), new ByteArrayInputStream(Json.MAPPER.writeValueAsBytes(this)));
  }

  /** Puts the files in place, unless that is done. It may be cut short and called again. */
  public void complete(String root, int run) throws IOException {
    if (moves.isEmpty()) {
      return;
    }
    Storage storage = Storage.of(root);
    storage.forEach(
        moves,
        file -> {
          if (!StagedFiles.publish(root, file)) {
            throw StoredFaults.damaged(
                root + "/" + file.from(), "run " + run + " needs it, and it is missing");
          }
        });
    storage.delete(deletes.stream().map(path -> root + "/" + path).toList());
    next(List.of(), List.of(), lastDay).store(root, run);
  }

  private static String pathOf(String root, int run) {
    return String.format(Locale.ROOT, "%s/_state/%06d/merge.json", root, run);
  }
}
