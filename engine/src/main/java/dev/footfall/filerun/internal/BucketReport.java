package dev.footfall.filerun.internal;

import dev.footfall.stage.internal.BucketFold;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one bucket of one stage did.
 *
 * @param inputs the reports that passed through it
 * @param settledSums the full path of a file of the sums before the horizons, if there are any
 * @param openSums likewise, of those that the next run will count again
 * @param duplicates how many it found that earlier runs had not
 */
record BucketReport(
    List<InputReport> inputs,
    BucketFold.Staged staged,
    @Nullable String settledSums,
    @Nullable String openSums,
    long duplicates) {}
