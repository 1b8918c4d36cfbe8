package dev.footfall.parquet.internal;

import com.google.common.collect.Iterables;
import dev.footfall.source.UnusableInputException;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/**
 * The values that the current row has in a column within a list or a map: one for each element.
 * Each is decoded only when it is asked for.
 */
public final class ListColumn {
  private static final int MOST_ELEMENTS = 100_000;

  private final int elementLevel;
  private final String list;
  private final String name;
  private final ColumnCursor cursor;

  // Where each element's value is. A row's elements may lie in several batches.
  private StoredValues[] values = {};
  private int[] places = {};
  private int size;

  /** For a column that has one repeated field in its path. */
  ListColumn(MessageType schema, ColumnDescriptor descriptor) {
    String[] path = descriptor.getPath();
    int depth = 1;
    while (!schema.getType(Arrays.copyOf(path, depth)).isRepetition(Type.Repetition.REPEATED)) {
      depth++;
    }
    Type repeated = schema.getType(Arrays.copyOf(path, depth));
    LogicalTypeAnnotation holder =
        schema.getType(Arrays.copyOf(path, depth - 1)).getLogicalTypeAnnotation();
    boolean isWrapped =
        holder instanceof LogicalTypeAnnotation.ListLogicalTypeAnnotation && wrapsElement(repeated);
    List<String> steps = List.of(path);
    List<String> toList = steps.subList(0, holder == null ? depth : depth - 1);
    this.cursor = new ColumnCursor(descriptor);
    this.elementLevel = schema.getMaxDefinitionLevel(Arrays.copyOf(path, depth));
    this.list = String.join(".", toList);
    this.name =
        String.join(
            ".",
            Iterables.concat(toList, steps.subList(isWrapped ? depth + 1 : depth, path.length)));
  }

  /** Parquet's rule for telling {@code list.element} from the lists of older writers. */
  private static boolean wrapsElement(Type repeated) {
    return !repeated.isPrimitive()
        && repeated.asGroupType().getFieldCount() == 1
        && !repeated.getName().equals("array")
        && !repeated.getName().endsWith("_tuple");
  }

  /** The list's name, such as {@code items}. */
  public String list() {
    return list;
  }

  /** Its path with no step of Parquet's own, such as {@code items.price}. */
  public String name() {
    return name;
  }

  /** How many elements the list has in this row. */
  public int size() {
    return size;
  }

  /** As {@link ParquetSource#value}; null past the end too. */
  public @Nullable Object value(int index) {
    return index >= size || places[index] == ColumnBatches.NULL
        ? null
        : values[index].meaning(places[index]);
  }

  void start(PageReadStore group) {
    cursor.start(group);
  }

  void advance() {
    size = 0;
    cursor.advance();
    if (cursor.definition() < elementLevel) {
      return;
    }
    addElement();
    while (cursor.rowGoesOn()) {
      cursor.advance();
      addElement();
    }
  }

  private void addElement() {
    if (size == MOST_ELEMENTS) {
      throw new UnusableInputException(
          "has a row with over 100,000 elements in " + list + ". Leave that row out.");
    } else if (size == places.length) {
      places = Arrays.copyOf(places, 2 * size + 1);
      values = Arrays.copyOf(values, places.length);
    }
    values[size] = cursor.values();
    places[size++] = cursor.place();
  }
}
