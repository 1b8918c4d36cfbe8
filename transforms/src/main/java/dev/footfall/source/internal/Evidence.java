package dev.footfall.source.internal;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.HashMap;
import java.util.Map;

/**
 * What the parts of a file show of things that only the whole can settle, such as its decimal mark.
 * Each adds to a named sum, and says how great that must be for its own rows to be right. If any
 * falls short, the file is read again in one piece, which settles it or names the cause.
 */
public final class Evidence {
  @JsonProperty private final Map<String, Long> sums = new HashMap<>();
  @JsonProperty private final Map<String, Long> least = new HashMap<>();

  public void add(String name, long amount) {
    sums.merge(name, amount, Long::sum);
  }

  public void require(String name, long atLeast) {
    least.merge(name, atLeast, Math::max);
  }

  /** For something that one part or another must have. */
  public void requireOfAnyPart(String name, boolean isHere) {
    add(name, isHere ? 1 : 0);
    require(name, 1);
  }

  /** Takes in another part's. */
  public void addAll(Evidence other) {
    other.sums.forEach(this::add);
    other.least.forEach(this::require);
  }

  /** Whether every part was read as the whole file would be. */
  public boolean suffices() {
    return least.entrySet().stream()
        .allMatch(needed -> sums.getOrDefault(needed.getKey(), 0L) >= needed.getValue());
  }
}
