package dev.footfall.filerun.internal;

import java.util.List;

/**
 * A finished run, for its summary.
 *
 * @param replacements a sentence for each file that took the place of another
 * @param lateRowsTakenIn of those that earlier runs had rejected
 */
public record Outcome(
    String folder,
    RunManifest manifest,
    RunReport runReport,
    List<String> replacements,
    long lateRowsTakenIn) {}
