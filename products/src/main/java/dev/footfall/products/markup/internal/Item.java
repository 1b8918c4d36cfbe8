package dev.footfall.products.markup.internal;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A thing that schema.org markup describes, in either syntax. */
interface Item {
  /**
   * A property's plain value.
   *
   * @param isNumber whether it was a JSON number
   */
  record Value(String text, boolean isNumber) {}

  /** Its types, as names or addresses. */
  Stream<String> types();

  /** A property's plain values, which are worked out only as they are taken. */
  Stream<Value> values(String property);

  /** The items that are a property's values. */
  List<Item> items(String property);

  /** A property's first value that is not blank. */
  default Optional<Value> value(String property) {
    return values(property).filter(value -> !value.text().isBlank()).findFirst();
  }

  /** The text of {@link #value}. */
  default @Nullable String text(String property) {
    return value(property).map(Value::text).orElse(null);
  }

  /** Whether it has one of some types, given in lower case. */
  default boolean isAny(Set<String> names) {
    return types().anyMatch(type -> names.contains(shortName(type)));
  }

  /** A type or property in lower case, without its vocabulary. */
  static String shortName(String name) {
    int start = Math.max(name.lastIndexOf('/'), name.lastIndexOf(':')) + 1;
    return name.substring(start).strip().toLowerCase(Locale.ROOT);
  }
}
