package dev.footfall.stream.internal;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.footfall.stage.internal.RowTally;
import java.util.Map;
import java.util.TreeMap;

/** What became of some of a stream's records, and how far they reach. */
final class TopicTally extends RowTally {
  /** Each partition's next offset, by its label. */
  @JsonProperty final Map<String, Long> offsets = new TreeMap<>();

  void add(TopicTally other) {
    addRows(other);
    other.offsets.forEach((partition, next) -> offsets.merge(partition, next, Math::max));
    other.warnings.forEach(this::warn);
  }
}
