package dev.footfall.stream.internal;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.footfall.analysis.internal.RowTally;
import dev.footfall.event.Rejection;
import java.util.Map;
import java.util.TreeMap;

/** What became of some of a stream's records, and how far they reach. */
final class Tally extends RowTally {
  /** Each partition's next offset, by its label. */
  @JsonProperty final Map<String, Long> offsets = new TreeMap<>();

  void reject(Rejection rejection) {
    reject(
        rejection.reason(),
        rejection.source() + ", offset " + rejection.line() + ": " + rejection.detail());
  }

  void add(Tally other) {
    addRows(other);
    other.offsets.forEach((partition, next) -> offsets.merge(partition, next, Math::max));
    other.warnings.forEach(this::warn);
  }
}
