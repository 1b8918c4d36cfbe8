package dev.footfall.filerun.internal;

import dev.footfall.event.internal.Micros;
import dev.footfall.folder.internal.Checkpoint;
import dev.footfall.folder.internal.Horizons;
import dev.footfall.folder.internal.RunCounts;
import dev.footfall.table.internal.HiddenTables;
import dev.footfall.table.internal.StagedFile;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A run's entry in {@code _runs}, for people and their programs.
 *
 * @param version of this format
 * @param rebuiltFrom for a rebuild, the run whose state it went back to; 0 is the beginning
 * @param refoldedEvents how many of the folder's own events it folded again
 * @param skippedInputs how many of the given files had been read before
 * @param placeholders for each id of the event, how many were read as no id
 * @param figures each account's, over the whole folder; none if the run changed nothing
 * @param files those it published
 * @param removed those it replaced
 * @param horizons each account's, after the run
 */
public record RunManifest(
    int version,
    int run,
    String command,
    String started,
    String finished,
    Map<String, String> flags,
    @Nullable Integer rebuiltFrom,
    long refoldedEvents,
    List<Input> inputs,
    int skippedInputs,
    RunCounts counts,
    Map<String, Long> excludedByReason,
    Map<String, Long> rejectedByReason,
    Map<String, Long> placeholders,
    Map<String, Map<String, BigDecimal>> figures,
    List<Output> files,
    List<String> removed,
    Map<String, String> horizons,
    List<String> warnings) {

  /** A file that was read. */
  public record Input(String path, long size, String md5, long rows) {}

  /** A table's file, by its path within the folder. */
  public record Output(String path, long rows) {}

  /** Those of some files that users' tables have, in order. */
  public static List<Output> outputsOf(List<StagedFile> files) {
    return files.stream()
        .filter(file -> !HiddenTables.has(file.to()))
        .map(file -> new Output(file.to(), file.rows()))
        .sorted(Comparator.comparing(Output::path))
        .toList();
  }

  /** Likewise, of some paths. */
  public static List<String> shown(List<String> paths) {
    return paths.stream().filter(path -> !HiddenTables.has(path)).toList();
  }

  /** The horizons of a state, as ISO 8601 times. */
  public static Map<String, String> horizonsOf(Checkpoint state) {
    Map<String, String> horizons = new TreeMap<>();
    Horizons all = state.horizons();
    for (String account : all.byAccount().keySet()) {
      horizons.put(account, Micros.toInstant(all.of(account)).toString());
    }
    return horizons;
  }
}
