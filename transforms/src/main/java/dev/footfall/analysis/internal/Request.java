package dev.footfall.analysis.internal;

import dev.footfall.source.internal.SourceSettings;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a user asks of a folder.
 *
 * @param sources those of {@code --input} and of {@code --sources}
 * @param flags the values of the flags that a folder keeps, the left-out ones filled in
 * @param readingFlags those of them, and others, that say how to read {@code --input}
 * @param changedResults a phrase for each flag that would change the folder's results
 * @param given the names of those of the flags that were given, and not just kept
 */
public record Request(
    List<Source> sources,
    Map<String, String> flags,
    Map<String, String> readingFlags,
    List<String> changedResults,
    Set<String> given,
    boolean rebuild) {
  /** Every source's inputs. */
  public List<String> inputs() {
    return sources.stream().flatMap(source -> source.inputs().stream()).toList();
  }

  /** How to parse a file that has some flags of its own. */
  SourceSettings sourceSettings(Map<String, String> own) {
    return SourceSettings.of(Source.merge(flags, own));
  }
}
