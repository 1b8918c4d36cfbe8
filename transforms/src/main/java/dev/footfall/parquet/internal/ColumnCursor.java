package dev.footfall.parquet.internal;

import static java.util.Objects.requireNonNull;

import org.apache.parquet.VersionParser.ParsedVersion;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReaderImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/** One column's value in the current row, as it is stored. */
final class ColumnCursor {
  private static final PrimitiveConverter NO_CONVERTER = new PrimitiveConverter() {};

  private final ColumnDescriptor descriptor;
  private final PrimitiveTypeName storage;
  private @Nullable ColumnReader reader;
  private boolean isNull = true;
  private long integer;
  private double real;
  private Binary binary = Binary.EMPTY;

  ColumnCursor(ColumnDescriptor descriptor) {
    this.descriptor = descriptor;
    this.storage = descriptor.getPrimitiveType().getPrimitiveTypeName();
  }

  ColumnDescriptor descriptor() {
    return descriptor;
  }

  String name() {
    return String.join(".", descriptor.getPath());
  }

  static ColumnReader open(
      ColumnDescriptor column, PageReadStore group, @Nullable ParsedVersion writer) {
    return new ColumnReaderImpl(column, group.getPageReader(column), NO_CONVERTER, writer);
  }

  void start(PageReadStore group, @Nullable ParsedVersion writer) {
    reader = open(descriptor, group, writer);
  }

  void advance() {
    take(requireNonNull(reader));
  }

  /** Takes a reader's next value. */
  void take(ColumnReader column) {
    isNull = column.getCurrentDefinitionLevel() < descriptor.getMaxDefinitionLevel();
    if (isNull) {
      integer = 0;
      real = 0;
    } else {
      switch (storage) {
        case BOOLEAN -> integer = column.getBoolean() ? 1 : 0;
        case INT32 -> integer = column.getInteger();
        case INT64 -> integer = column.getLong();
        case FLOAT -> real = column.getFloat();
        case DOUBLE -> real = column.getDouble();
        default -> binary = column.getBinary();
      }
    }
    column.consume();
  }

  boolean isNull() {
    return isNull;
  }

  long integer() {
    return integer;
  }

  double real() {
    return real;
  }

  Binary binary() {
    return binary;
  }

  void copyTo(Cells cells) {
    if (isNull) {
      cells.missing();
      return;
    }
    switch (storage) {
      case BOOLEAN -> cells.flag(integer != 0);
      case INT32, INT64 -> cells.integer(integer);
      case FLOAT, DOUBLE -> cells.real(real);
      default -> cells.bytes(binary.getBytes());
    }
  }
}
