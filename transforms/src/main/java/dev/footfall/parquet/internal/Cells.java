package dev.footfall.parquet.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.footfall.event.internal.Decimals;
import dev.footfall.source.UnusableInputException;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Takes a row's values from left to right. */
public interface Cells {
  /** A null, in a column of any type. */
  void missing();

  /** For BYTES; or for TEXT and ID, in UTF-8. The array must not change afterwards. */
  void bytes(byte[] value);

  /** For INT, LONG, INSTANT and LOCAL_TIME; or for DECIMAL, in millionths. */
  void integer(long value);

  /** For DOUBLE. */
  void real(double value);

  /** For BOOLEAN. */
  void flag(boolean value);

  /** Ends a row, once every column has had its value. */
  void endRow();

  /** For TEXT and ID. */
  default void text(@Nullable String value) {
    if (value == null) {
      missing();
    } else {
      bytes(value.getBytes(UTF_8));
    }
  }

  /** For DECIMAL. */
  default void decimal(@Nullable BigDecimal value) {
    if (value == null) {
      missing();
    } else if (Decimals.fits(value)) {
      integer(Decimals.toMillionths(value));
    } else {
      throw new UnusableInputException(
          "A total of "
              + value.toPlainString()
              + " is past the limit of 12 digits before the point. Check the amounts, or report"
              + " in a larger unit with --currency and --rates.");
    }
  }
}
