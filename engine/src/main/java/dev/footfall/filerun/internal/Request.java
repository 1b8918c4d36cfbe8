package dev.footfall.filerun.internal;

import dev.footfall.format.internal.Format;
import dev.footfall.format.internal.FormatFlags;
import dev.footfall.source.internal.SourceSettings;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.io.function.IOSupplier;

/**
 * What a user asks of a folder.
 *
 * @param sources those of {@code --input} and of {@code --sources}
 * @param flags the values of the flags that a folder keeps, the left-out ones filled in
 * @param readingFlags those of them, and others, that say how to read {@code --input}
 * @param changedResults a phrase for each flag that would change the folder's results
 * @param given the names of those of the flags that were given, and not just kept
 * @param changesEvents whether any of those flags would make other events of the same rows
 */
public record Request(
    List<Source> sources,
    Map<String, String> flags,
    Map<String, String> readingFlags,
    List<String> changedResults,
    Set<String> given,
    boolean changesEvents,
    boolean rebuild) {

  /** Whether settled files may be replaced for late rows and corrected files. */
  public boolean takesLateRows() {
    return rebuild || mendsUnasked();
  }

  boolean mendsUnasked() {
    return !"reject".equals(flags.get("lateRows"));
  }

  /** Every source's inputs. */
  public List<String> inputs() {
    return sources.stream().flatMap(source -> source.inputs().stream()).toList();
  }

  /**
   * Refuses a flag that was given and that no input has a use for. One that only repeats the
   * folder's value is let be.
   *
   * @param kept the folder's flags
   * @param inputs what is read, whose formats are asked for only as far as need be
   */
  public void refuseUnusedFlags(Map<String, String> kept, List<Input> inputs) throws IOException {
    for (String flag : given) {
      String value = flags.get(flag);
      if (value != null && !value.equals(kept.get(flag)) && FormatFlags.needsFormat(flag, flags)) {
        refuseUnused(
            flag,
            inputs.stream().filter(input -> !input.source().given().contains(flag)).toList(),
            inputs());
      }
    }
    for (Source source : sources) {
      List<Input> own = inputs.stream().filter(input -> input.source().equals(source)).toList();
      for (String flag : source.given()) {
        if (!own.isEmpty()
            && source.flags().containsKey(flag)
            && FormatFlags.needsFormat(flag, Map.of())) {
          refuseUnused(flag, own, source.inputs());
        }
      }
    }
  }

  /** A file or a topic of a source. */
  public record Input(Source source, IOSupplier<Format> format, boolean isTopic) {}

  private static void refuseUnused(String flag, List<Input> inputs, List<String> names)
      throws IOException {
    for (Input input : inputs) {
      if (FormatFlags.applies(flag, input.format().get(), input.isTopic())) {
        return;
      }
    }
    throw FormatFlags.unused(flag, names);
  }

  /** How to parse a file that has some flags of its own. */
  SourceSettings sourceSettings(Map<String, String> own) {
    return SourceSettings.of(Source.merge(flags, own));
  }
}
