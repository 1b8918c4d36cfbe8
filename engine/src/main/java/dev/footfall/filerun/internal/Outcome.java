package dev.footfall.filerun.internal;

import java.util.List;

/**
 * A finished run, for its summary.
 *
 * @param replacements a sentence for each file that had grown
 */
public record Outcome(
    String folder, RunManifest manifest, RunReport runReport, List<String> replacements) {}
