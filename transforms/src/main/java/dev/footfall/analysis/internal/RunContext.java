package dev.footfall.analysis.internal;

import dev.footfall.folder.internal.Horizons;
import dev.footfall.table.internal.Staging;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What every worker knows of the run.
 *
 * @param horizons as the run began
 * @param forgottenFile the full path of the list of erased visitors
 * @param now when the run began, in microseconds
 */
public record RunContext(
    AnalysisPlan plan, Staging staging, Horizons horizons, @Nullable String forgottenFile, long now)
    implements Serializable {

  /** The horizons that the run leaves. */
  Horizons advance(HourCounts rows) {
    return horizons.advance(rows.byAccount(), plan.lateness(), now);
  }
}
