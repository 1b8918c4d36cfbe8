package dev.footfall.totals.internal;

import com.google.common.math.LongMath;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.internal.Decimals;
import it.unimi.dsi.fastutil.longs.LongList;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A day's measures for each campaign, or for each product. */
final class Breakdown {
  private static final int MEASURES = Measure.values().length;

  private final Map<@Nullable String, long[]> sums = new HashMap<>();

  void count(@Nullable String name, Measure measure) {
    add(name, measure.ordinal(), 1);
  }

  void add(@Nullable String name, Measure measure, @Nullable BigDecimal amount) {
    if (amount != null) {
      add(name, measure.ordinal(), Decimals.toMillionths(amount));
    }
  }

  List<String> names() {
    return sums.keySet().stream().filter(Objects::nonNull).toList();
  }

  void subtract(Breakdown other) {
    other.sums.forEach(
        (name, less) -> IntStream.range(0, MEASURES).forEach(at -> add(name, at, -less[at])));
    // A name may be all that is left of an erased row.
    sums.values().removeIf(row -> Arrays.stream(row).allMatch(value -> value == 0));
  }

  /** A sum that overflows stays too large for a table, which then refuses it. */
  private void add(@Nullable String name, int measure, long more) {
    long[] row = sums.computeIfAbsent(name, absent -> new long[MEASURES]);
    row[measure] = LongMath.saturatedAdd(row[measure], more);
  }

  /** A campaign's or a product's measures. */
  record Row(@Nullable String name, LongList values) {
    long of(Measure measure) {
      return values.getLong(measure.ordinal());
    }
  }

  /** One for each name that has anything but zeros, in order. */
  List<Row> rows() {
    return sums.entrySet().stream()
        .filter(sum -> Arrays.stream(sum.getValue()).anyMatch(value -> value != 0))
        .map(sum -> new Row(sum.getKey(), LongList.of(sum.getValue())))
        .sorted(Comparator.comparing(Row::name, Comparator.nullsFirst(Comparator.naturalOrder())))
        .toList();
  }

  void encode(Encoder out) {
    out.writeLong(MEASURES);
    out.writeList(
        sums.entrySet(),
        entry -> {
          out.writeString(entry.getKey());
          Arrays.stream(entry.getValue()).forEach(out::writeLong);
        });
  }

  /** Adds what {@link #encode} wrote. */
  void merge(Decoder in) {
    int measures = in.readInt();
    for (int left = in.readInt(); left > 0; left--) {
      String name = in.readNullableString();
      for (int measure = 0; measure < measures; measure++) {
        add(name, measure, in.readLong());
      }
    }
  }
}
