package dev.footfall.serving.internal.report;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableRangeSet;
import com.google.common.collect.Range;
import dev.footfall.serving.internal.query.Estimate;
import dev.footfall.serving.internal.query.Estimator;
import dev.footfall.serving.internal.query.Query;
import dev.footfall.serving.internal.sketch.VisitorSet;
import dev.footfall.serving.internal.store.Snapshot;
import dev.footfall.totals.internal.Segment;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/** How many visitors each two segments share. */
final class Overlaps {
  private Overlaps() {}

  /** By the labels of both. A segment with itself is its size. */
  static Map<String, Map<String, Estimate>> of(Snapshot snapshot, String account, Span span)
      throws IOException {
    ImmutableRangeSet<Long> days =
        ImmutableRangeSet.of(Range.closed((long) span.from(), (long) span.to()));
    Map<String, Query.Term> terms = new TreeMap<>();
    Map<Query.Term, VisitorSet> sets = new HashMap<>();
    for (Segment segment : Segment.values()) {
      Query.Term term = new Query.Term(ImmutableMap.of(segment.label(), days));
      terms.put(segment.label(), term);
      sets.put(term, snapshot.visitors(account, term));
    }
    Map<String, Map<String, Estimate>> overlaps = new TreeMap<>();
    for (Map.Entry<String, Query.Term> row : terms.entrySet()) {
      for (Map.Entry<String, Query.Term> column : terms.entrySet()) {
        Query both =
            row.equals(column)
                ? row.getValue()
                : Query.join(Query.Operator.AND, row.getValue(), column.getValue());
        overlaps
            .computeIfAbsent(row.getKey(), absent -> new TreeMap<>())
            .put(column.getKey(), Estimator.estimate(both, term -> requireNonNull(sets.get(term))));
      }
    }
    return overlaps;
  }
}
