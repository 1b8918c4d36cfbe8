package dev.footfall.snowplow.internal.event;

import com.google.common.primitives.Ints;
import dev.footfall.enriched.internal.CellType;
import dev.footfall.snowplow.internal.text.Timestamps;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** The one spelling of each type's values. */
final class CellValues {
  private static final int MOST_DIGITS = 100;

  private CellValues() {}

  /** A value as a cell has it; null if it is not of the type. JSON is not looked at. */
  static @Nullable String normalize(CellType type, String text) {
    return switch (type) {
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
