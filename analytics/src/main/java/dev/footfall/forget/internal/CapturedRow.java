package dev.footfall.forget.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.footfall.parquet.internal.Cells;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One row's values, held so that they can be changed and written again. */
final class CapturedRow implements Cells {
  final List<@Nullable Object> values = new ArrayList<>();

  /** Empty if the value is missing. */
  String textAt(int column) {
    return values.get(column) instanceof byte[] text
        ? new String(text, UTF_8)
        : Objects.toString(values.get(column), "");
  }

  long integerAt(int column) {
    return values.get(column) instanceof Long value ? value : 0;
  }

  void copyTo(Cells out) {
    for (Object value : values) {
      if (value instanceof byte[] bytes) {
        out.bytes(bytes);
      } else if (value instanceof Long number) {
        out.integer(number);
      } else if (value instanceof Double number) {
        out.real(number);
      } else if (value instanceof Boolean flag) {
        out.flag(flag);
      } else {
        out.missing();
      }
    }
    out.endRow();
  }

  @Override
  public void missing() {
    values.add(null);
  }

  @Override
  public void bytes(byte[] value) {
    values.add(value);
  }

  @Override
  public void integer(long value) {
    values.add(value);
  }

  @Override
  public void real(double value) {
    values.add(value);
  }

  @Override
  public void flag(boolean value) {
    values.add(value);
  }

  @Override
  public void endRow() {
    // It holds one row.
  }
}
