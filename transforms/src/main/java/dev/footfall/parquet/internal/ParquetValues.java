package dev.footfall.parquet.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import dev.footfall.event.internal.Micros;
import dev.footfall.source.UnusableInputException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.Float16LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.StringLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UUIDLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/** What stored values mean, by their column's type. */
final class ParquetValues {
  private static final long JULIAN_DAY_OF_EPOCH = 2_440_588;
  private static final long SECONDS_A_DAY = 86_400;

  private ParquetValues() {}

  /** NaN, which data frames use for none, is null. */
  static @Nullable Object of(StoredValues values, int index) {
    PrimitiveType type = values.type();
    return switch (type.getPrimitiveTypeName()) {
      case BOOLEAN -> values.integer(index) != 0;
      case INT32, INT64 -> ofInteger(type, values.integer(index));
      case FLOAT, DOUBLE -> ofReal(type, values.real(index));
      case INT96 -> ofInt96(ByteBuffer.wrap(values.bytes(index)).order(ByteOrder.LITTLE_ENDIAN));
      case BINARY, FIXED_LEN_BYTE_ARRAY ->
          type.getLogicalTypeAnnotation() instanceof StringLogicalTypeAnnotation
              ? values.text(index)
              : ofBytes(type, values.bytes(index));
    };
  }

  /** The type that {@link ParquetSchemas} spells in this way. */
  static ColumnType typeOf(PrimitiveType stored, boolean repeats) {
    for (ColumnType type : ColumnType.values()) {
      if (ParquetSchemas.of(List.of(type.named(stored.getName()))).getType(0).equals(stored)) {
        return type == ColumnType.TEXT && !repeats ? ColumnType.ID : type;
      }
    }
    throw new UnusableInputException(
        "The column \""
            + stored
            + "\" was not written by Footfall. Move its file out of the folder.");
  }

  static Object ofInteger(PrimitiveType type, long value) {
    LogicalTypeAnnotation meaning = type.getLogicalTypeAnnotation();
    if (meaning instanceof TimestampLogicalTypeAnnotation timestamp) {
      Instant time =
          switch (timestamp.getUnit()) {
            case MILLIS -> Instant.ofEpochMilli(value);
            case MICROS -> Micros.toInstant(value);
            case NANOS -> Instant.EPOCH.plusNanos(value);
          };
      return timestamp.isAdjustedToUTC() ? time : LocalDateTime.ofInstant(time, ZoneOffset.UTC);
    }
    if (meaning instanceof DateLogicalTypeAnnotation) {
      return LocalDate.ofEpochDay(value);
    }
    if (meaning instanceof DecimalLogicalTypeAnnotation decimal) {
      return BigDecimal.valueOf(value, decimal.getScale());
    }
    if (value < 0 && meaning instanceof IntLogicalTypeAnnotation whole && !whole.isSigned()) {
      return new BigDecimal(
          type.getPrimitiveTypeName() == PrimitiveTypeName.INT32
              ? Integer.toUnsignedString((int) value)
              : Long.toUnsignedString(value));
    }
    return BigDecimal.valueOf(value);
  }

  private static @Nullable Object ofReal(PrimitiveType type, double value) {
    if (!Double.isFinite(value)) {
      return Double.isNaN(value) ? null : value;
    }
    return type.getPrimitiveTypeName() == PrimitiveTypeName.FLOAT
        ? new BigDecimal(Float.toString((float) value))
        : BigDecimal.valueOf(value);
  }

  private static Instant ofInt96(ByteBuffer bytes) {
    long nanosOfDay = bytes.getLong();
    long day = bytes.getInt() - JULIAN_DAY_OF_EPOCH;
    return Instant.ofEpochSecond(day * SECONDS_A_DAY, nanosOfDay);
  }

  private static @Nullable Object ofBytes(PrimitiveType type, byte[] bytes) {
    LogicalTypeAnnotation meaning = type.getLogicalTypeAnnotation();
    if (meaning instanceof Float16LogicalTypeAnnotation) {
      return ofReal(
          type,
          Float.parseFloat(type.stringifier().stringify(Binary.fromConstantByteArray(bytes))));
    }
    if (meaning instanceof DecimalLogicalTypeAnnotation decimal && bytes.length > 0) {
      return new BigDecimal(new BigInteger(bytes), decimal.getScale());
    }
    if (meaning instanceof UUIDLogicalTypeAnnotation) {
      ByteBuffer halves = ByteBuffer.wrap(bytes);
      return new UUID(halves.getLong(), halves.getLong()).toString();
    }
    // Older writers leave text unmarked, but not at a fixed length. Other bytes must stay distinct.
    return type.getPrimitiveTypeName() == PrimitiveTypeName.BINARY && isText(bytes)
        ? new String(bytes, UTF_8)
        : HexFormat.of().formatHex(bytes);
  }

  private static boolean isText(byte[] bytes) {
    for (byte next : bytes) {
      if (next >= 0 && next < ' ' && next != '\t' && next != '\n' && next != '\r') {
        return false;
      }
    }
    return Utf8.isWellFormed(bytes);
  }
}
