package dev.footfall.folder.internal;

import dev.footfall.storage.internal.InputFile;
import dev.footfall.storage.internal.Storage;
import java.io.IOException;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where a folder's chain of runs ends.
 *
 * @param number 0 if there is no run
 * @param lastManifest the latest run that has one
 * @param implied the run's entry, if it is a stream's of version 1 and so in no commit file
 */
record LatestRun(String root, int number, int lastManifest, @Nullable Commit implied) {
  static final String COMMITS = "_state/commits";
  static final String MANIFESTS = "_runs";

  private static final Pattern NUMBERED = Pattern.compile("(\\d{6,9})\\.json");

  static LatestRun in(String root) throws IOException {
    // Manifests first: one that appears after this has its commit in the second listing.
    int lastManifest = lastNumberIn(root + "/" + MANIFESTS);
    int lastCommit = lastNumberIn(root + "/" + COMMITS);
    Optional<StreamFolderV1.Entry> old =
        lastCommit == 0 ? StreamFolderV1.latest(root) : Optional.empty();
    return new LatestRun(
        root,
        old.map(StreamFolderV1.Entry::run).orElse(lastCommit),
        lastManifest,
        old.map(StreamFolderV1.Entry::commit).orElse(null));
  }

  /** The run's entry, if there is a run. */
  Optional<Commit> commit() throws IOException {
    return implied != null || number == 0
        ? Optional.ofNullable(implied)
        : Optional.of(CommitFiles.read(root + "/" + numbered(COMMITS, number)));
  }

  /** The path of a run's commit or manifest, within the folder. */
  static String numbered(String folder, int run) {
    return String.format(Locale.ROOT, "%s/%06d.json", folder, run);
  }

  /** The run of a file that was listed in one of those folders; 0 if it is of none. */
  static int numberOf(InputFile file, String folder) {
    Matcher name = NUMBERED.matcher(file.path().substring(folder.length() + 1));
    return name.matches() ? Integer.parseInt(name.group(1)) : 0;
  }

  private static int lastNumberIn(String folder) throws IOException {
    return Storage.of(folder).list(folder).stream()
        .mapToInt(file -> numberOf(file, folder))
        .max()
        .orElse(0);
  }
}
