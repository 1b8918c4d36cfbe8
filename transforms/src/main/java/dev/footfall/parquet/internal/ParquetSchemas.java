package dev.footfall.parquet.internal;

import static org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit.MICROS;

import dev.footfall.event.internal.Decimals;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;

/** Spells columns as Parquet types. */
final class ParquetSchemas {
  private ParquetSchemas() {}

  static MessageType of(List<Column> columns) {
    List<Type> fields = new ArrayList<>();
    for (Column column : columns) {
      fields.add(type(column.type()).named(column.name()));
    }
    return new MessageType("footfall", fields);
  }

  private static Types.PrimitiveBuilder<PrimitiveType> type(ColumnType type) {
    return switch (type) {
      case TEXT, ID ->
          Types.optional(PrimitiveTypeName.BINARY).as(LogicalTypeAnnotation.stringType());
      case BYTES -> Types.optional(PrimitiveTypeName.BINARY);
      case INT -> Types.optional(PrimitiveTypeName.INT32);
      case LONG -> Types.optional(PrimitiveTypeName.INT64);
      case DOUBLE -> Types.optional(PrimitiveTypeName.DOUBLE);
      case BOOLEAN -> Types.optional(PrimitiveTypeName.BOOLEAN);
      case DECIMAL ->
          Types.optional(PrimitiveTypeName.INT64)
              .as(LogicalTypeAnnotation.decimalType(Decimals.SCALE, Decimals.PRECISION));
      case INSTANT, LOCAL_TIME ->
          Types.optional(PrimitiveTypeName.INT64)
              .as(LogicalTypeAnnotation.timestampType(type == ColumnType.INSTANT, MICROS));
    };
  }
}
