package dev.footfall.currency.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Strings;
import dev.footfall.source.internal.BadRowException;
import dev.footfall.source.internal.DecimalMark;
import dev.footfall.source.internal.Encoding;
import dev.footfall.source.internal.RejectReason;
import dev.footfall.tabular.internal.SideTable;
import dev.footfall.tabular.internal.WantedColumn;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the file of {@code --rates}. */
final class RatesFile {
  private static final String REMEDY = "--rates needs the columns date, currency and rate.";
  private static final List<WantedColumn> COLUMNS =
      Stream.of("date", "currency", "rate")
          .map(name -> WantedColumn.required(name, REMEDY))
          .toList();

  private final Map<String, SortedMap<LocalDate, BigDecimal>> rates = new TreeMap<>();

  private RatesFile() {}

  /** The rates by currency and day. */
  static Map<String, SortedMap<LocalDate, BigDecimal>> read(String path, @Nullable DecimalMark mark)
      throws IOException {
    RatesFile reader = new RatesFile();
    // No text of it is kept, so names and notes may be in any encoding.
    new SideTable("--rates", path, new Encoding(UTF_8, /* allowDamaged= */ true), mark, COLUMNS)
        .forEachRow("rate", warning -> {}, reader::add);
    return reader.rates;
  }

  private void add(SideTable.Row row) {
    LocalDate day = row.day("date");
    String currency = Strings.nullToEmpty(row.text("currency")).toUpperCase(Locale.ROOT);
    if (!currency.matches("[A-Z0-9]+")) {
      throw BadRowException.of(
          RejectReason.CURRENCY, "currency", row.text("currency"), "a code such as EUR");
    }
    // Central banks list their holidays with no rate.
    BigDecimal rate = row.number("rate");
    if (rate == null) {
      return;
    }
    if (rate.signum() <= 0) {
      throw BadRowException.of(RejectReason.BAD_NUMBER, "rate", row.text("rate"), "above zero");
    }
    BigDecimal earlier = rates.computeIfAbsent(currency, code -> new TreeMap<>()).put(day, rate);
    if (earlier != null && earlier.compareTo(rate) != 0) {
      throw new BadRowException(
          RejectReason.BAD_VALUE, currency + " has a second, different rate for " + day);
    }
  }
}
