package dev.footfall.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Measures and removes folders. One that does not exist is empty. */
final class Folders {
  private Folders() {}

  static double megabytes(Path folder) throws IOException {
    long bytes = 0;
    for (Path entry : childrenFirst(folder)) {
      bytes += Files.isRegularFile(entry) ? Files.size(entry) : 0;
    }
    return bytes / 1e6;
  }

  /** The size of an output folder's newest state, in MB. */
  static double latestState(Path output) throws IOException {
    try (Stream<Path> kept = Files.list(output.resolve("_state"))) {
      return megabytes(
          kept.filter(path -> path.getFileName().toString().matches("\\d+"))
              .max(Comparator.naturalOrder())
              .orElseThrow());
    }
  }

  static void copy(Path folder, Path to) throws IOException {
    try (Stream<Path> entries = Files.walk(folder)) {
      for (Path entry : entries.toList()) {
        Files.copy(entry, to.resolve(folder.relativize(entry)));
      }
    }
  }

  static void delete(Path folder) throws IOException {
    for (Path entry : childrenFirst(folder)) {
      Files.delete(entry);
    }
  }

  private static List<Path> childrenFirst(Path folder) throws IOException {
    if (!Files.exists(folder)) {
      return List.of();
    }
    try (Stream<Path> entries = Files.walk(folder)) {
      return entries.sorted(Comparator.reverseOrder()).toList();
    }
  }
}
