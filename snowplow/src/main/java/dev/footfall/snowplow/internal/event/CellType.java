package dev.footfall.snowplow.internal.event;

import com.google.common.primitives.Ints;
import dev.footfall.snowplow.internal.text.Timestamps;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** What a column holds. */
public enum CellType {
  TEXT("text"),
  TIME("a time, as yyyy-MM-dd HH:mm:ss.SSS"),
  INTEGER("a 32-bit integer"),
  FLOAT("a number"),
  DECIMAL("a number"),
  FLAG("0 or 1"),
  JSON("self-describing JSON");

  private static final int MOST_DIGITS = 100;

  private final String description;

  CellType(String description) {
    this.description = description;
  }

  public String description() {
    return description;
  }

  /** A value as a cell has it; null if it is not of this type. JSON is not looked at. */
  public @Nullable String normalize(String text) {
    return switch (this) {
      case TEXT, JSON -> text;
      case TIME -> {
        Long millis = Timestamps.parse(text);
        yield millis == null ? null : Timestamps.format(millis);
      }
      case INTEGER -> {
        Integer value = Ints.tryParse(text.startsWith("+") ? text.substring(1) : text);
        yield value == null ? null : value.toString();
      }
      case FLOAT, DECIMAL -> plainDecimal(text);
      case FLAG -> text.equals("0") || text.equals("1") ? text : null;
    };
  }

  private static @Nullable String plainDecimal(String text) {
    try {
      BigDecimal value = text.length() > MOST_DIGITS ? null : new BigDecimal(text);
      if (value == null || Math.abs((long) value.scale()) > MOST_DIGITS) {
        return null;
      }
      String plain = value.toPlainString();
      return plain.length() > MOST_DIGITS ? null : plain;
    } catch (NumberFormatException e) {
      return null;
    }
  }
}
