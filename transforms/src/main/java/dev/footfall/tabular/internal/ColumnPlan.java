package dev.footfall.tabular.internal;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.Partitions;
import dev.footfall.source.internal.SourceSettings;
import dev.footfall.source.internal.Spelling;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where each value of an event comes from, by the flags. A row reaches the mapper as an array of
 * slots: the event's fields, then the kept columns, the metrics and the goal.
 */
final class ColumnPlan {
  static final int FIRST_KEPT = Field.values().length;

  private static final String EXAMPLE = "--columns=visitor_id:CustomerID,kind:=product_view";

  private final List<@Nullable WantedColumn> columns = new ArrayList<>();
  private final Map<Field, String> mapped = new EnumMap<>(Field.class);
  private final Map<Field, String> constants = new EnumMap<>(Field.class);
  private final Map<Integer, String> fromFolders = new HashMap<>();
  private final int firstMetric;
  private final int goal;
  private final @Nullable Object[] blankRow;

  ColumnPlan(SourceSettings settings) {
    String typed = Strings.nullToEmpty(settings.columns());
    Splitter.on(',').trimResults().omitEmptyStrings().split(typed).forEach(this::addPair);
    for (Field field : Field.values()) {
      boolean isOverruled = field.main() != field && isNamed(field.main()) && !isNamed(field);
      columns.add(constants.containsKey(field) || isOverruled ? null : columnOf(field));
    }
    replace(Field.CAMPAIGN, settings.campaignFrom(), "--campaignFrom");
    replace(Field.CHANNEL, settings.channelFrom(), "--channelFrom");
    if (settings.account() != null) {
      columns.set(Field.ACCOUNT.ordinal(), null);
      constants.put(Field.ACCOUNT, settings.account());
    }
    settings.keep().forEach(name -> columns.add(WantedColumn.required(name, "Check --keep.")));
    firstMetric = columns.size();
    for (String name : settings.metrics()) {
      columns.add(WantedColumn.required(name, "Check --metrics."));
    }
    goal = columns.size();
    String goalName = settings.goal();
    columns.add(
        goalName == null || Kinds.named(goalName) != null
            ? null
            : WantedColumn.required(goalName, "Give --goal a column or a kind of event."));
    takeFromFolders(Partitions.columns(settings.partition()));
    blankRow = new Object[columns.size()];
    constants.forEach((field, value) -> blankRow[field.ordinal()] = value);
    fromFolders.forEach((slot, value) -> blankRow[slot] = value);
  }

  /** A lake's folders fill the slots for which the file has no column. */
  private void takeFromFolders(Map<String, String> values) {
    for (int slot = 0; slot < columns.size(); slot++) {
      WantedColumn column = columns.get(slot);
      if (column != null && column.isAmong(values.keySet())) {
        String name = Collections.max(values.keySet(), Comparator.comparingInt(column::closeness));
        fromFolders.put(slot, values.get(name));
        columns.set(slot, new WantedColumn(column.name(), null, column.anySpelling()));
      }
    }
  }

  int size() {
    return columns.size();
  }

  int firstMetric() {
    return firstMetric;
  }

  int goal() {
    return goal;
  }

  /** The column that fills a slot; null if a constant or nothing does. */
  @Nullable WantedColumn column(int slot) {
    return columns.get(slot);
  }

  /** The name by which the user knows a slot. */
  String name(int slot) {
    WantedColumn column = columns.get(slot);
    return column != null ? column.name() : Field.values()[slot].label();
  }

  boolean holdsNumber(int slot) {
    return slot < FIRST_KEPT ? Field.values()[slot].isNumber() : slot >= firstMetric && slot < goal;
  }

  /** Whether an object or array under a field's name is passed over, as no flag asked for it. */
  boolean ignoresObjects(int slot) {
    Field field = Field.values()[slot];
    return field.mayNameAnObject() && !isNamed(field);
  }

  /** Every column that is looked for. */
  List<WantedColumn> wanted() {
    return columns.stream().filter(Objects::nonNull).toList();
  }

  /** A row in which only the constants are filled. */
  @Nullable Object[] newRow() {
    return blankRow.clone();
  }

  /**
   * A row of the constants, and of a file's values at the positions that {@link #positionsIn} gave.
   */
  @Nullable Object[] rowOf(int[] positions, IntFunction<@Nullable Object> values) {
    @Nullable Object[] row = newRow();
    for (int slot = 0; slot < positions.length; slot++) {
      if (positions[slot] != WantedColumn.ABSENT) {
        row[slot] = values.apply(positions[slot]);
      }
    }
    return row;
  }

  /** For each slot, its position among a file's names or {@link WantedColumn#ABSENT}. */
  int[] positionsIn(List<String> names, String file) {
    return columns.stream()
        .mapToInt(column -> column == null ? WantedColumn.ABSENT : column.positionIn(names, file))
        .toArray();
  }

  private void addPair(String pair) {
    int colon = pair.indexOf(':');
    String source = pair.substring(colon + 1).strip();
    if (colon < 0 || source.isEmpty()) {
      throw new UnusableInputException(
          "--columns has \"" + pair + "\", which is not FIELD:COLUMN. Write it as " + EXAMPLE);
    }
    Field field = fieldNamed(pair.substring(0, colon).strip());
    if (isNamed(field)) {
      throw new UnusableInputException("--columns names " + field.label() + " twice. Keep one.");
    }
    if (source.startsWith("=")) {
      constants.put(field, source.substring(1).strip());
    } else {
      mapped.put(field, source);
    }
  }

  private boolean isNamed(Field field) {
    return mapped.containsKey(field) || constants.containsKey(field);
  }

  private static Field fieldNamed(String name) {
    for (Field field : Field.values()) {
      if (Spelling.essence(field.label()).equals(Spelling.essence(name))) {
        return field;
      }
    }
    List<String> labels =
        Stream.of(Field.values()).map(Field::main).distinct().map(Field::label).toList();
    String hint = Spelling.hint(name, labels);
    throw new UnusableInputException(
        "--columns names "
            + name
            + ", which is not a field of the event."
            + (hint.isEmpty()
                ? " The field goes before the colon, and is one of "
                    + String.join(", ", labels)
                    + "."
                : hint));
  }

  private WantedColumn columnOf(Field field) {
    String source = mapped.get(field);
    if (source != null) {
      return WantedColumn.required(source, "Check --columns.");
    }
    String label = field.label();
    // With visitor_id:SessionId, that column must not pass for session_id as well.
    boolean taken =
        mapped.values().stream().map(Spelling::essence).anyMatch(Spelling.essence(label)::equals);
    String remedy = "Name the column that holds it with --columns=" + label + ":NAME.";
    return new WantedColumn(label, field.isRequired() ? remedy : null, !taken);
  }

  private void replace(Field field, @Nullable String source, String flag) {
    if (source != null) {
      for (Field other : Field.values()) {
        if (other.main() == field) {
          constants.remove(other);
          columns.set(other.ordinal(), null);
        }
      }
      columns.set(field.ordinal(), WantedColumn.required(source, "Check " + flag + "."));
    }
  }
}
