package dev.footfall.testing.internal.feed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.footfall.testing.Row;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import org.jspecify.annotations.Nullable;

/** Spells rows as the lines of a hit file. Safe to share between threads. */
public final class HitEncoder {
  /** A column that may have a value. The others are only tabs, and are written in runs. */
  private record Field(
      int index, String name, @Nullable String original, Padding.@Nullable Choices choices) {}

  private final List<String> header;
  private final Set<String> accepted;
  private final List<Field> fields = new ArrayList<>();

  /**
   * @param filled the columns that rows may have
   * @param dropped columns that the file leaves out, though rows may have them
   */
  public HitEncoder(SortedSet<String> filled, Set<String> dropped, boolean wide) {
    SortedSet<String> columns = wide ? FeedColumns.wide() : FeedColumns.narrow();
    columns.addAll(filled);
    columns.removeAll(dropped);
    header = List.copyOf(columns);
    accepted = new HashSet<>(filled);
    accepted.addAll(dropped);
    for (int i = 0; i < header.size(); i++) {
      String name = header.get(i);
      String original = Padding.original(name);
      Padding.Choices choices = Padding.choices(name);
      if (filled.contains(name)) {
        fields.add(new Field(i, name, null, null));
      } else if (original != null || choices != null) {
        fields.add(new Field(i, name, original, choices));
      }
    }
  }

  public List<String> columns() {
    return header;
  }

  /** The header row, with its newline. */
  public byte[] header() {
    return (String.join("\t", header) + "\n").getBytes(UTF_8);
  }

  /** The row's line, with its newline. */
  public byte[] line(Row row) {
    Map<String, String> values = row.columns();
    if (!accepted.containsAll(values.keySet())) {
      List<String> unknown = values.keySet().stream().filter(c -> !accepted.contains(c)).toList();
      throw new IllegalArgumentException("Name " + unknown + " in withColumns() to write " + row);
    }
    byte[][] encoded = new byte[fields.size()][];
    int length = header.size();
    for (int i = 0; i < encoded.length; i++) {
      encoded[i] = value(fields.get(i), values);
      length += encoded[i].length;
    }
    byte[] line = new byte[length];
    Arrays.fill(line, (byte) '\t');
    int valueBytes = 0;
    for (int i = 0; i < encoded.length; i++) {
      System.arraycopy(encoded[i], 0, line, fields.get(i).index() + valueBytes, encoded[i].length);
      valueBytes += encoded[i].length;
    }
    line[length - 1] = '\n';
    return line;
  }

  private static byte[] value(Field field, Map<String, String> values) {
    Padding.Choices choices = field.choices();
    if (choices != null) {
      return choices.pick(values.get(choices.chooser()));
    }
    String original = field.original();
    return values
        .getOrDefault(original == null ? field.name() : original, "")
        .replace("\\", "\\\\")
        .replace("\t", "\\\t")
        .replace("\n", "\\\n")
        .getBytes(UTF_8);
  }
}
