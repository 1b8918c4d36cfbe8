package dev.footfall.compact.internal;

import com.google.common.collect.ImmutableMap;
import dev.footfall.folder.internal.Checkpoint;
import dev.footfall.storage.internal.InputFile;
import dev.footfall.storage.internal.Storage;
import dev.footfall.table.internal.StagedFile;
import dev.footfall.table.internal.Staging;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Small files of one table and day that may be merged. Paths are within the output folder.
 *
 * @param files with their sizes, oldest run first
 * @param targetBytes the size from which a file is large enough
 */
public record FileGroup(ImmutableMap<String, Long> files, long targetBytes)
    implements Serializable {
  public static final long DEFAULT_TARGET_BYTES = 128 << 20;

  /** The files of a day that the same kept states count. */
  private record Place(String folder, long statesBefore) {}

  /**
   * Finds the groups among some tables, largest first. Going back to a kept state removes the files
   * of the runs after it, so files from either side of one are never merged.
   *
   * @param states those that a later run may go back to
   * @param lastDay the last local epoch day that is settled
   */
  public static List<FileGroup> find(
      String root, Set<String> tables, List<Checkpoint> states, int lastDay, long targetBytes)
      throws IOException {
    Map<Place, ImmutableMap.Builder<String, Long>> places = new LinkedHashMap<>();
    for (String table : tables) {
      for (InputFile file : Storage.of(root).list(root + "/" + table)) {
        String path = file.path().substring(root.length() + 1);
        int run = Staging.runOf(path);
        if (run > 0
            && !Staging.isOpen(path)
            && file.size() < targetBytes
            && Staging.dayOf(root, path).toEpochDay() <= lastDay) {
          long before = states.stream().filter(state -> state.run() < run).count();
          places
              .computeIfAbsent(new Place(file.folder(), before), absent -> ImmutableMap.builder())
              .put(path, file.size());
        }
      }
    }
    return places.values().stream()
        .map(files -> new FileGroup(files.buildOrThrow(), targetBytes))
        .filter(group -> group.files.size() > 1)
        .sorted(Comparator.comparingLong(group -> -group.bytes()))
        .toList();
  }

  /** The stored size of its files. */
  public long bytes() {
    return files.values().stream().mapToLong(Long::longValue).sum();
  }

  /** Its last files, as many as it takes to reach a size. */
  public FileGroup upTo(long bytes) {
    Map<String, Long> last = new TreeMap<>();
    long sum = 0;
    for (Map.Entry<String, Long> file : files.entrySet().asList().reverse()) {
      if (sum < bytes) {
        last.put(file.getKey(), file.getValue());
        sum += file.getValue();
      }
    }
    return new FileGroup(ImmutableMap.copyOf(last), targetBytes);
  }

  /**
   * Stages the merged files. Only files with the same columns are merged, so that no row gains or
   * loses one.
   *
   * @param tag for the new files' names, which no earlier merge in the folder may have used
   */
  public Merged merge(Staging staging, String tag) throws IOException {
    Merged all = new Merged(new ArrayList<>(), new ArrayList<>());
    List<String> left = new ArrayList<>(files.keySet());
    while (left.size() > 1) {
      try (SortedRows rows = new SortedRows()) {
        List<String> taken = new ArrayList<>();
        List<String> others = new ArrayList<>();
        for (String path : left) {
          (rows.addIfAlike(staging.resolve(path)) ? taken : others).add(path);
        }
        left = others;
        if (taken.size() > 1) {
          String newest = Collections.max(taken, Comparator.comparingInt(Staging::runOf));
          all.replaced().addAll(taken);
          rows.write(
              staging,
              targetBytes,
              (staged, count) -> {
                String part = String.format(Locale.ROOT, "%s-%03d", tag, all.files().size());
                all.files().add(new StagedFile(staged, Staging.mergedPath(newest, part), count));
              });
        }
      }
    }
    return all;
  }
}
