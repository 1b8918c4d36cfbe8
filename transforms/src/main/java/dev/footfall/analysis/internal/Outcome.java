package dev.footfall.analysis.internal;

import dev.footfall.totals.internal.AccountTotals;
import java.util.List;
import java.util.Map;

/**
 * A finished run, for its summary.
 *
 * @param replacements a sentence for each file that had grown
 * @param accounts each account's figures over the whole folder; none if the run read nothing
 */
public record Outcome(
    String folder,
    RunManifest manifest,
    Findings findings,
    List<String> replacements,
    Map<String, AccountTotals> accounts) {}
