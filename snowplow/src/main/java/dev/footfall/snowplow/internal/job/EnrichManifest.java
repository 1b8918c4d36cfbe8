package dev.footfall.snowplow.internal.job;

import dev.footfall.folder.internal.RunCounts;
import dev.footfall.stream.internal.StreamManifest;
import java.util.List;
import java.util.Map;

/**
 * A batch's entry in {@code _runs}.
 *
 * @param version of this format
 * @param skippedInputs how many of the given files had been read before
 * @param counts of events and bad rows
 * @param totals of records, dropped events, PII events and shredding
 */
public record EnrichManifest(
    int version,
    int run,
    String command,
    String started,
    String finished,
    Map<String, String> flags,
    List<Input> inputs,
    int skippedInputs,
    RunCounts counts,
    Map<String, Long> rejectedByReason,
    Map<String, String> rejectExamples,
    Map<String, Long> totals,
    List<StreamManifest.Output> files,
    List<String> warnings) {
  /** A file that was read. */
  public record Input(String path, long size, String md5) {}
}
