package dev.footfall.stage.internal;

import dev.footfall.currency.internal.Rates;
import dev.footfall.fold.FoldKey;
import dev.footfall.fold.Rule;
import dev.footfall.sample.internal.Sampler;
import dev.footfall.source.internal.SourceSettings;
import dev.footfall.source.internal.Widening;
import dev.footfall.table.internal.TableSource;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What {@code analyze} does with events once they are parsed.
 *
 * @param rules of each stage, in the order in which they run
 * @param keep the names of the extra source columns
 * @param metrics the names of the extra metrics
 * @param rates null to leave amounts in their own currency
 * @param lateness in microseconds
 */
public record AnalysisPlan(
    Map<FoldKey, List<Rule>> rules,
    TableSource tables,
    Summarizer summarizer,
    List<String> keep,
    List<String> metrics,
    Sampler sampler,
    @Nullable Rates rates,
    long lateness,
    double maxRejectShare)
    implements Serializable {

  /** What gives one source's events the extra columns of all. */
  public Widening widening(SourceSettings source) {
    return Widening.of(source, keep, metrics);
  }
}
