package dev.footfall.parquet.internal;

import static java.util.Objects.requireNonNull;

import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.page.PageReadStore;
import org.jspecify.annotations.Nullable;

/** Steps through a column's entries: one a row, or in a list one an element. */
final class ColumnCursor {
  private final ColumnDescriptor descriptor;
  private @Nullable ColumnBatches batches;
  private int next;
  private int place = ColumnBatches.NULL;

  ColumnCursor(ColumnDescriptor descriptor) {
    this.descriptor = descriptor;
  }

  ColumnDescriptor descriptor() {
    return descriptor;
  }

  String name() {
    return String.join(".", descriptor.getPath());
  }

  void start(PageReadStore group) {
    batches = new ColumnBatches(descriptor, group.getPageReader(descriptor));
    next = 0;
  }

  void advance() {
    place = filled().places[next++];
  }

  /** The current entry's definition level. */
  int definition() {
    return requireNonNull(batches).definitions[next - 1];
  }

  /** Whether the next entry is of the same row. The current one cannot be read afterwards. */
  boolean rowGoesOn() {
    ColumnBatches batch = requireNonNull(batches);
    return (next < batch.size || batch.hasNext()) && filled().repetitions[next] > 0;
  }

  private ColumnBatches filled() {
    ColumnBatches batch = requireNonNull(batches);
    if (next == batch.size) {
      batch.next();
      next = 0;
    }
    return batch;
  }

  boolean isNull() {
    return place == ColumnBatches.NULL;
  }

  /** What holds the current value. It stays as it is when the cursor moves on. */
  StoredValues values() {
    return requireNonNull(batches).values;
  }

  /** Where the current value is among {@link #values}. */
  int place() {
    return place;
  }

  void copyTo(Cells cells) {
    if (isNull()) {
      cells.missing();
      return;
    }
    switch (descriptor.getPrimitiveType().getPrimitiveTypeName()) {
      case BOOLEAN -> cells.flag(values().integer(place) != 0);
      case INT32, INT64 -> cells.integer(values().integer(place));
      case FLOAT, DOUBLE -> cells.real(values().real(place));
      default -> cells.bytes(values().bytes(place));
    }
  }
}
