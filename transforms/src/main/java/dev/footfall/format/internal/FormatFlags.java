package dev.footfall.format.internal;

import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.Spelling;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The flags of {@code analyze} that only some formats have a use for. */
public final class FormatFlags {
  private FormatFlags() {}

  /**
   * Whether a flag is of no use unless some input {@link #applies takes} it.
   *
   * @param flags the run's, since files of spend and rates are read with some of them too
   */
  public static boolean needsFormat(String flag, Map<String, String> flags) {
    boolean servesSideFile =
        (flags.containsKey("spend") && flag.equals("encoding"))
            || ((flags.containsKey("spend") || flags.containsKey("rates"))
                && flag.equals("decimalMark"));
    return !servesSideFile && !takers(flag).isEmpty();
  }

  /** Whether a flag has a use for a file or a topic of a format. */
  public static boolean applies(String flag, Format format, boolean isTopic) {
    return format.definition().flags().contains(flag)
        || (isTopic && flag.equals("header") && format.definition().needsHeader());
  }

  /** The refusal of a flag that no input takes, or of such a key in one source's entry. */
  public static UnusableInputException unused(String flag, List<String> inputs) {
    return new UnusableInputException(
        "--%s is for %s, and would do nothing to %s. Leave it out, or check --format."
            .formatted(
                flag,
                String.join(", ", takers(flag)),
                inputs.isEmpty() ? "the folder's files" : Spelling.few(inputs)));
  }

  private static List<String> takers(String flag) {
    return Stream.of(Format.values())
        .filter(format -> applies(flag, format, /* isTopic= */ true))
        .map(
            format ->
                (applies(flag, format, /* isTopic= */ false) ? "" : "topics of ") + format.label())
        .toList();
  }
}
