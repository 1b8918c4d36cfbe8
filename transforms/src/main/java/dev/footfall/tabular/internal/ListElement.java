package dev.footfall.tabular.internal;

import dev.footfall.parquet.internal.ListColumn;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One element of a Parquet list or map, as a column: {@code items[0].price} by its place, or {@code
 * params[page].value} by the element's {@code key}.
 *
 * @param keys null if it is chosen by its place
 */
record ListElement(String name, ListColumn values, @Nullable ListColumn keys, String choice) {
  private static final Pattern PATH = Pattern.compile("([^\\[]+)\\[([^\\]]+)](.*)");

  /** What a name means among a file's lists; null if it is no such path. */
  static @Nullable ListElement find(String name, List<ListColumn> lists) {
    Matcher path = PATH.matcher(name);
    if (!path.matches()) {
      return null;
    }
    ListColumn values = named(path.group(1), path.group(3), lists);
    ListColumn keys = named(path.group(1), ".key", lists);
    boolean isPlace = path.group(2).matches("\\d{1,9}");
    return values == null || (keys == null && !isPlace)
        ? null
        : new ListElement(name, values, isPlace ? null : keys, path.group(2));
  }

  private static @Nullable ListColumn named(String list, String field, List<ListColumn> lists) {
    return lists.stream()
        .filter(column -> column.list().equals(list) && column.name().equals(list + field))
        .findFirst()
        .orElse(null);
  }

  /** Those that must be read. */
  Stream<ListColumn> columns() {
    return keys == null ? Stream.of(values) : Stream.of(values, keys);
  }

  /** Its value in the current row. */
  @Nullable Object value() {
    if (keys == null) {
      return values.value(Integer.parseInt(choice));
    }
    for (int index = 0; index < keys.size(); index++) {
      if (choice.equals(keys.value(index))) {
        return values.value(index);
      }
    }
    return null;
  }
}
