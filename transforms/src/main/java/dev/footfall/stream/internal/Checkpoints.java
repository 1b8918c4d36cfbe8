package dev.footfall.stream.internal;

import dev.footfall.storage.internal.Storage;
import java.io.IOException;
import java.util.Comparator;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The checkpoints that Flink keeps for a run, at {@code LAUNCH/JOB/chk-N}. */
record Checkpoints(String folder) {
  /** Flink writes the metadata last, and in one step. */
  private static final Pattern COMPLETE =
      Pattern.compile("/(\\d{1,18})/[^/]+/chk-(\\d{1,18})/_metadata");

  /** The newest complete one of the latest launch that has any. */
  Optional<String> newest() throws IOException {
    return paths()
        .map(COMPLETE::matcher)
        .filter(Matcher::matches)
        .max(
            Comparator.comparingLong((Matcher name) -> Long.parseLong(name.group(1)))
                .thenComparingLong(name -> Long.parseLong(name.group(2))))
        .map(name -> folder + name.group().replace("/_metadata", ""));
  }

  /** Deletes those of every launch but the one that made a checkpoint. */
  void keepOnly(String checkpoint) throws IOException {
    for (String launch :
        paths().map(path -> path.replaceFirst("(?<=.)/.*", "")).distinct().toList()) {
      if (!checkpoint.startsWith(folder + launch + "/")) {
        Storage.of(folder).deleteFolder(folder + launch);
      }
    }
  }

  void delete() throws IOException {
    Storage.of(folder).deleteFolder(folder);
  }

  private Stream<String> paths() throws IOException {
    return Storage.of(folder).list(folder).stream()
        .map(file -> file.path().substring(folder.length()));
  }
}
