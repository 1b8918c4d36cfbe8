package dev.footfall.ingest.parquet.internal;

import static java.util.Objects.requireNonNull;

import java.util.Locale;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DateType;
import org.apache.parquet.format.IntType;
import org.apache.parquet.format.JsonType;
import org.apache.parquet.format.ListType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MapType;
import org.apache.parquet.format.MilliSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** The types of a nested table's fields. Stored layouts hold their names. */
public enum Kind {
  GROUP(null),
  LIST(null),
  MAP(null),
  STRING(Type.BYTE_ARRAY),
  JSON(Type.BYTE_ARRAY),
  BYTES(Type.BYTE_ARRAY),
  BOOLEAN(Type.BOOLEAN),
  DOUBLE(Type.DOUBLE),
  BYTE(Type.INT32),
  SHORT(Type.INT32),
  INT(Type.INT32),
  LONG(Type.INT64),
  /** Days from the epoch. */
  DATE(Type.INT32),
  /** Milliseconds from the epoch. */
  TIMESTAMP(Type.INT64);

  private final @Nullable Type stored;

  Kind(@Nullable Type stored) {
    this.stored = stored;
  }

  /** How many bits a whole number has; 0 for any other kind. */
  public int bits() {
    return switch (this) {
      case BYTE -> Byte.SIZE;
      case SHORT -> Short.SIZE;
      case INT -> Integer.SIZE;
      case LONG -> Long.SIZE;
      default -> 0;
    };
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  boolean isLeaf() {
    return stored != null;
  }

  Type stored() {
    return requireNonNull(stored);
  }

  /** Both spellings of the type, as older readers know only the first. */
  SchemaElement element(String name) {
    SchemaElement element = new SchemaElement(name).setType(stored);
    return switch (this) {
      case LIST ->
          element
              .setConverted_type(ConvertedType.LIST)
              .setLogicalType(LogicalType.LIST(new ListType()));
      case MAP ->
          element
              .setConverted_type(ConvertedType.MAP)
              .setLogicalType(LogicalType.MAP(new MapType()));
      case STRING ->
          element
              .setConverted_type(ConvertedType.UTF8)
              .setLogicalType(LogicalType.STRING(new StringType()));
      case JSON ->
          element
              .setConverted_type(ConvertedType.JSON)
              .setLogicalType(LogicalType.JSON(new JsonType()));
      case BYTE, SHORT, INT ->
          element
              .setConverted_type(ConvertedType.valueOf("INT_" + bits()))
              .setLogicalType(LogicalType.INTEGER(new IntType((byte) bits(), true)));
      case DATE ->
          element
              .setConverted_type(ConvertedType.DATE)
              .setLogicalType(LogicalType.DATE(new DateType()));
      case TIMESTAMP ->
          element
              .setConverted_type(ConvertedType.TIMESTAMP_MILLIS)
              .setLogicalType(
                  LogicalType.TIMESTAMP(
                      new TimestampType(true, TimeUnit.MILLIS(new MilliSeconds()))));
      case GROUP, BYTES, BOOLEAN, DOUBLE, LONG -> element;
    };
  }
}
