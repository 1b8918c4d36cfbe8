package dev.footfall.snowplow.internal.job;

import dev.footfall.recordstream.internal.RecordTally;
import dev.footfall.snowplow.internal.shred.Deduplicator;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** What the command counts besides good and bad rows, and how it says so. */
public final class EnrichSummary {
  static final String RECORDS = "records";
  static final String DROPPED = "dropped_by_scripts";
  static final String PII_EVENTS = "pii_events";
  static final String SHREDDED = "shredded";
  private static final String REPEATED = "duplicates";
  private static final String REMEMBERED = "seen_before";
  private static final String RENAMED = "given_new_ids";

  private EnrichSummary() {}

  static void count(Deduplicator deduplicator, RecordTally tally) {
    tally.count(REPEATED, deduplicator.repeated());
    tally.count(REMEMBERED, deduplicator.remembered());
    tally.count(RENAMED, deduplicator.renamed());
  }

  /** The lines for good and bad rows. */
  public static List<String> rows(EnrichManifest manifest) {
    List<String> lines = new ArrayList<>();
    lines.add(line(manifest.totals().getOrDefault(RECORDS, 0L), "records read"));
    lines.add(line(manifest.counts().kept(), "good events"));
    manifest
        .rejectedByReason()
        .forEach(
            (type, rows) ->
                lines.add(
                    line(
                        rows,
                        "bad rows of "
                            + type
                            + ", such as "
                            + manifest.rejectExamples().get(type))));
    return lines;
  }

  /** The lines for dropped events, PII events and shredding, where there were any. */
  public static List<String> totals(Map<String, Long> totals) {
    return Stream.of(
            Map.entry(DROPPED, "events dropped by a script"),
            Map.entry(PII_EVENTS, "PII events, which hold the original values"),
            Map.entry(SHREDDED, "events shredded"),
            Map.entry(RENAMED, "of them with a new id, as they shared one"),
            Map.entry(REPEATED, "duplicates not shredded"),
            Map.entry(REMEMBERED, "not shredded, as they had been before"))
        .filter(label -> totals.getOrDefault(label.getKey(), 0L) > 0)
        .map(label -> line(totals.getOrDefault(label.getKey(), 0L), label.getValue()))
        .toList();
  }

  private static String line(long count, String label) {
    return String.format(Locale.ROOT, "%,16d  %s", count, label);
  }
}
