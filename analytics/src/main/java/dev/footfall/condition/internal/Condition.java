package dev.footfall.condition.internal;

import java.io.Serializable;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Comparisons joined by {@code &}, and those groups by {@code |}.
 *
 * @param text as the user wrote it
 * @param groups an event must meet all the comparisons of any one
 */
public record Condition(String text, List<List<Comparison>> groups) implements Serializable {
  /** Reads one condition. A message calls it by a name, such as {@code --event}. */
  public static Condition parse(String name, String text) {
    return new ConditionParser(name, text).condition();
  }

  /** Reads conditions with {@code >} between. */
  public static List<Condition> parseSteps(String name, String text) {
    return new ConditionParser(name, text).steps();
  }

  /** The same, with each comparison changed. */
  public Condition map(UnaryOperator<Comparison> change) {
    return new Condition(
        text, groups.stream().map(group -> group.stream().map(change).toList()).toList());
  }
}
