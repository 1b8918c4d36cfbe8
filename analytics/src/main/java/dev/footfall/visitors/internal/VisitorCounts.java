package dev.footfall.visitors.internal;

import dev.footfall.export.internal.Export;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * What was written of the visitors table.
 *
 * @param visitors how many have a row
 * @param activeByYear how many have a session in each year
 * @param lapsedByYear how many have a row of zeros in each year
 */
public record VisitorCounts(
    List<Export.Part> parts,
    long visitors,
    SortedMap<Integer, Long> activeByYear,
    SortedMap<Integer, Long> lapsedByYear) {

  static VisitorCounts sum(List<VisitorCounts> buckets) {
    List<Export.Part> parts = new ArrayList<>();
    long visitors = 0;
    SortedMap<Integer, Long> active = new TreeMap<>();
    SortedMap<Integer, Long> lapsed = new TreeMap<>();
    for (VisitorCounts bucket : buckets) {
      parts.addAll(bucket.parts);
      visitors += bucket.visitors;
      bucket.activeByYear.forEach((year, count) -> active.merge(year, count, Long::sum));
      bucket.lapsedByYear.forEach((year, count) -> lapsed.merge(year, count, Long::sum));
    }
    return new VisitorCounts(parts, visitors, active, lapsed);
  }
}
