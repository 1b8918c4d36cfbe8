package dev.footfall.compact.internal;

import dev.footfall.table.internal.StagedFile;
import java.util.List;

/**
 * What merging has staged.
 *
 * @param replaced the files whose rows the new ones hold
 */
public record Merged(List<StagedFile> files, List<String> replaced) {
  /** Several merges as one. */
  public static Merged of(List<Merged> parts) {
    return new Merged(
        parts.stream().flatMap(part -> part.files.stream()).toList(),
        parts.stream().flatMap(part -> part.replaced.stream()).toList());
  }
}
