package dev.footfall.pipelines.internal;

import dev.footfall.attribution.Attribute;
import dev.footfall.folder.internal.RunCounts;
import dev.footfall.source.internal.RejectReason;
import dev.footfall.stream.internal.StreamManifest;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** Counts as every command's summary shows them. */
final class Figures {
  private Figures() {}

  static String line(long count, String label) {
    return String.format(Locale.ROOT, "%,16d  %s", count, label);
  }

  /** A line for each figure that rules have reported of an account. */
  static String ofRules(Map<String, BigDecimal> figures) {
    StringBuilder text = new StringBuilder();
    figures.forEach(
        (name, amount) ->
            text.append(
                String.format(
                    Locale.ROOT,
                    amount.scale() > 0 ? "%,16.2f  %s\n" : "%,16.0f  %s\n",
                    amount,
                    labelOf(name))));
    return text.toString();
  }

  private static String labelOf(String figure) {
    return switch (figure) {
      case Attribute.RELOADED_REVENUE -> "revenue dropped as reloads";
      case Attribute.COPIED_REVENUE -> "revenue dropped as copies";
      case Attribute.CROSS_DEVICE_REVENUE -> "revenue credited across devices";
      default -> figure.replace('_', ' ');
    };
  }

  static String plural(long count, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
  }

  /**
   * Says how many rows were read, and what became of them.
   *
   * @param firstRejects for each reason, where its first row is
   */
  static String fates(
      String source,
      RunCounts counts,
      Map<String, Long> excluded,
      Map<String, Long> rejected,
      Map<String, String> firstRejects) {
    Map<String, Long> fates = new LinkedHashMap<>();
    fates.put("kept", counts.kept());
    fates.put("duplicates", counts.duplicates());
    fates.put("sampled out", counts.sampledOut());
    excluded.forEach((reason, rows) -> fates.put("excluded by " + reason, rows));
    rejected.forEach(
        (reason, rows) ->
            fates.put(
                "rejected as " + reason + "; the first is " + firstRejects.get(reason), rows));
    fates.values().removeIf(rows -> rows == 0);
    StringBuilder text =
        new StringBuilder("Read " + plural(counts.read(), "row") + " from " + source + ".");
    fates.forEach((fate, rows) -> text.append('\n').append(line(rows, fate)));
    return text.toString();
  }

  /** The same for a finished run of any stream. */
  static String fates(String source, StreamManifest run) {
    String fates =
        fates(
            source,
            run.counts(),
            run.excludedByReason(),
            run.rejectedByReason(),
            run.rejectExamples());
    fates = (fates + "\n" + ReadingNotes.placeholders(run.placeholders())).stripTrailing();
    for (Map.Entry<String, Map<String, BigDecimal>> account : run.figures().entrySet()) {
      fates +=
          "\n\nAccount " + account.getKey() + "\n" + ofRules(account.getValue()).stripTrailing();
    }
    return run.rejectedByReason().containsKey(RejectReason.LATE.label())
        ? fates
            + "\nLate rows that this command does not take in need analyze --rebuild, with no --input."
        : fates;
  }
}
