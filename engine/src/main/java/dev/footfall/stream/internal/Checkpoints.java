package dev.footfall.stream.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.footfall.folder.internal.StagedFiles;
import dev.footfall.storage.internal.InputFile;
import dev.footfall.storage.internal.Storage;
import java.io.IOException;
import java.time.Instant;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The checkpoints that Flink keeps for a run, at {@code LAUNCH/JOB/chk-N}. */
record Checkpoints(String folder) {
  /** Flink writes the metadata last, and in one step. */
  private static final Pattern COMPLETE =
      Pattern.compile("/(\\d{1,18})/[^/]+/chk-(\\d{1,18})/_metadata");

  /** The newest complete one of the latest launch that has any. */
  Optional<Savepoint> newest() throws IOException {
    Map<String, InputFile> files = files();
    return files.keySet().stream()
        .map(COMPLETE::matcher)
        .filter(Matcher::matches)
        .max(
            Comparator.comparingLong((Matcher name) -> Long.parseLong(name.group(1)))
                .thenComparingLong(name -> Long.parseLong(name.group(2))))
        .map(
            name ->
                new Savepoint(
                    folder + name.group().replace("/_metadata", ""),
                    Instant.ofEpochMilli(
                        requireNonNull(files.get(name.group())).modifiedMillis())));
  }

  /** Deletes those of every launch but the one that made a checkpoint; for a savepoint, all. */
  void keepOnly(String checkpoint) throws IOException {
    for (String launch :
        files().keySet().stream()
            .map(path -> path.replaceFirst("(?<=.)/.*", ""))
            .distinct()
            .toList()) {
      if (!checkpoint.startsWith(folder + launch + "/")) {
        StagedFiles.discard(folder + launch);
      }
    }
  }

  void delete() {
    StagedFiles.discard(folder);
  }

  /** By their paths within the folder. */
  private Map<String, InputFile> files() throws IOException {
    return Maps.uniqueIndex(
        Storage.of(folder).list(folder), file -> file.path().substring(folder.length()));
  }
}
