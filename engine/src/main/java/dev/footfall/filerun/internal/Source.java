package dev.footfall.filerun.internal;

import com.google.common.collect.Sets;
import dev.footfall.folder.internal.RunFlags;
import dev.footfall.source.internal.Partitions;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/**
 * Some inputs, and the flags that say how to read them.
 *
 * @param inputs as they were typed, or as the file of {@code --sources} has them
 * @param flags the reading flags, and any others that differ for these inputs. An empty value turns
 *     a flag off.
 * @param given the names of those that its entry in {@code --sources} gives
 * @param mayDiffer whether files that are known must be checked for having been read otherwise
 */
public record Source(
    List<String> inputs, Map<String, String> flags, Set<String> given, boolean mayDiffer) {

  /** The flags that apply to a file, given the run's and the file's own. */
  public static Map<String, String> merge(Map<String, String> ofRun, Map<String, String> own) {
    Map<String, String> all = new TreeMap<>(ofRun);
    all.keySet().removeAll(RunFlags.READING);
    all.putAll(own);
    all.values().removeIf(String::isEmpty);
    return all;
  }

  /** A phrase for each flag by which it would make other rows of a file than some flags did. */
  List<String> changesFrom(Map<String, String> before) {
    return Sets.union(flags.keySet(), before.keySet()).stream()
        .filter(
            flag ->
                !flag.equals("allowDamaged")
                    && !flag.equals(Partitions.FLAG)
                    && !Objects.equals(flags.get(flag), before.get(flag)))
        .sorted()
        .map(
            flag ->
                "--%s=%s, where it had %s"
                    .formatted(
                        flag, flags.getOrDefault(flag, ""), before.getOrDefault(flag, "none")))
        .toList();
  }
}
