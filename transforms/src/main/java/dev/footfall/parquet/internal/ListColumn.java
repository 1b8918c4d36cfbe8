package dev.footfall.parquet.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.footfall.source.UnusableInputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.VersionParser.ParsedVersion;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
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

  private final ColumnDescriptor descriptor;
  private final int elementLevel;
  private final String list;
  private final String name;
  private final List<ColumnCursor> elements = new ArrayList<>();
  private @Nullable ColumnReader reader;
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
    this.descriptor = descriptor;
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
    return index >= size || elements.get(index).isNull()
        ? null
        : ParquetValues.of(elements.get(index));
  }

  ColumnDescriptor descriptor() {
    return descriptor;
  }

  void start(PageReadStore group, @Nullable ParsedVersion writer) {
    reader = ColumnCursor.open(descriptor, group, writer);
  }

  void advance() {
    ColumnReader column = requireNonNull(reader);
    size = 0;
    if (column.getCurrentDefinitionLevel() < elementLevel) {
      column.consume();
      return;
    }
    do {
      if (size == MOST_ELEMENTS) {
        throw new UnusableInputException(
            "has a row with over 100,000 elements in " + list + ". Leave that row out.");
      } else if (size == elements.size()) {
        elements.add(new ColumnCursor(descriptor));
      }
      elements.get(size++).take(column);
    } while (column.getCurrentRepetitionLevel() > 0);
  }
}
