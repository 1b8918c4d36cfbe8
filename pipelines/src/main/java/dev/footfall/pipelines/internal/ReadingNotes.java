package dev.footfall.pipelines.internal;

import dev.footfall.stage.internal.RowTally;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The summary's lines on how rows were understood: their placeholders and their event names. */
final class ReadingNotes {
  private static final int NAMES_SHOWN = 10;

  private record Named(String name, String kind, long rows) {}

  private ReadingNotes() {}

  /** Whole lines; none if there is nothing to say. */
  static String of(RowTally tally) {
    return placeholders(tally.placeholders) + names(tally.names);
  }

  static String placeholders(Map<String, Long> byField) {
    return byField.entrySet().stream()
        .map(
            field ->
                Figures.line(
                    field.getValue(), "placeholders in " + field.getKey() + ", read as no id\n"))
        .collect(Collectors.joining());
  }

  private static String names(Map<String, Map<String, Long>> counts) {
    List<Named> all = new ArrayList<>();
    counts.forEach(
        (name, kinds) -> kinds.forEach((kind, rows) -> all.add(new Named(name, kind, rows))));
    return all.isEmpty()
        ? ""
        : all.stream()
            .sorted(
                Comparator.comparingLong(Named::rows)
                    .reversed()
                    .thenComparing(Named::name)
                    .thenComparing(Named::kind))
            .limit(NAMES_SHOWN)
            .map(
                each ->
                    Figures.line(
                        each.rows(), each.name().replaceAll("\\p{Cc}", " ") + ": " + each.kind()))
            .collect(
                Collectors.joining(
                    "\n",
                    "\nThe commonest event names, and their kinds (--kinds changes them)\n",
                    "\n"));
  }
}
