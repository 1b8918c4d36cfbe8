package dev.footfall.condition.internal;

import java.io.Serializable;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * {@code COLUMN=VALUE} or {@code COLUMN!=VALUE}.
 *
 * @param parts the value's texts around each {@code *}. One empty text stands for no value
 * @param place where it stands in what the user wrote, as a message's first words
 */
public record Comparison(String column, boolean isNegated, List<String> parts, String place)
    implements Serializable {
  /** Whether a column's value meets it. */
  public boolean test(@Nullable String value) {
    return isNegated != (value == null ? parts.size() == 1 && parts.get(0).isEmpty() : fits(value));
  }

  /** Each part is taken at its first place, so nothing is ever tried again. */
  private boolean fits(String value) {
    String first = parts.get(0);
    if (parts.size() == 1) {
      return value.equals(first);
    } else if (!value.startsWith(first)) {
      return false;
    }
    int at = first.length();
    for (int i = 1; i < parts.size() - 1; i++) {
      int found = value.indexOf(parts.get(i), at);
      if (found < 0) {
        return false;
      }
      at = found + parts.get(i).length();
    }
    String last = parts.get(parts.size() - 1);
    return value.length() - at >= last.length() && value.endsWith(last);
  }

  /** The same test of a column as its table spells it, with each part changed. */
  public Comparison respelled(String name, UnaryOperator<String> change) {
    return new Comparison(name, isNegated, parts.stream().map(change).toList(), place);
  }
}
