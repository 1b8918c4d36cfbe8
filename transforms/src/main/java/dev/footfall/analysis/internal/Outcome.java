package dev.footfall.analysis.internal;

import dev.footfall.totals.internal.AccountTotals;
import java.util.Map;

/**
 * A finished run, for its summary.
 *
 * @param accounts each account's figures over the whole folder; none if the run read nothing
 */
public record Outcome(
    String folder, RunManifest manifest, Findings findings, Map<String, AccountTotals> accounts) {}
