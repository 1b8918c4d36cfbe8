package dev.footfall.analysis.internal;

import com.google.common.collect.ImmutableSet;
import dev.footfall.source.internal.SourceSettings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * What a user asks of a folder.
 *
 * @param inputs as they were typed
 * @param flags the values of the flags that a folder keeps, the left-out ones filled in
 * @param readingFlags those of them, and others, that say how to read this run's files
 * @param changedResults a phrase for each flag that would change the folder's results
 * @param changedReading a phrase for each reading flag that differs from the folder's
 */
public record Request(
    List<String> inputs,
    Map<String, String> flags,
    Map<String, String> readingFlags,
    List<String> changedResults,
    List<String> changedReading,
    boolean rebuild) {

  /** The flags that are kept with each file, and not applied to those read before. */
  public static final ImmutableSet<String> READING =
      ImmutableSet.of("format", "header", "columns", "timeFormat", "encoding", "allowDamaged");

  /** Whether this run would make the same rows of a file as some reading flags did. */
  boolean readsAs(Map<String, String> reading) {
    return READING.stream()
        .filter(flag -> !flag.equals("allowDamaged"))
        .allMatch(flag -> Objects.equals(reading.get(flag), readingFlags.get(flag)));
  }

  /** How to parse a file that has some reading flags. */
  SourceSettings sourceSettings(Map<String, String> reading) {
    Map<String, String> all = new HashMap<>(flags);
    all.keySet().removeAll(READING);
    all.putAll(reading);
    return SourceSettings.of(all);
  }
}
