package dev.footfall.analysis.internal;

import dev.footfall.table.internal.StagedFile;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one bucket did. Paths are within the output folder.
 *
 * @param inputs the reports that passed through it
 * @param tables its Parquet files
 * @param state its state file, if anything was left to keep
 * @param settledTotals a file of the totals before the horizons
 * @param openTotals a file of the totals that the next run will count again
 * @param duplicates how many it found that earlier runs had not
 * @param visitors for each account, how many had a site event
 */
record BucketReport(
    List<InputReport> inputs,
    List<StagedFile> tables,
    @Nullable StagedFile state,
    String settledTotals,
    String openTotals,
    long duplicates,
    Map<String, Long> visitors) {}
