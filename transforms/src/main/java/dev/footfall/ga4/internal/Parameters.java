package dev.footfall.ga4.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A list of keys and values, as {@code event_params} and {@code user_properties} are. */
final class Parameters {
  private final ExportRow.Column keys;
  private final List<ExportRow.Column> values;
  private final List<@Nullable String> keysOfRow = new ArrayList<>();

  Parameters(ExportRow row, String list) {
    this.keys = row.inList(list, "key");
    this.values =
        Stream.of("string", "int", "double", "float")
            .map(type -> row.inList(list, "value." + type + "_value"))
            .toList();
  }

  /** Takes the keys of the current row. */
  void read() {
    keysOfRow.clear();
    for (int index = 0, size = keys.size(); index < size; index++) {
      keysOfRow.add(keys.text(index));
    }
  }

  /** A key's value, in whichever type this row has it. */
  @Nullable String text(String key) {
    int index = keysOfRow.indexOf(key);
    for (int type = 0; index >= 0 && type < values.size(); type++) {
      String text = values.get(type).text(index);
      if (text != null) {
        return text;
      }
    }
    return null;
  }
}
