package dev.footfall.currency.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.BadRowException;
import dev.footfall.source.internal.FileBytes;
import dev.footfall.source.internal.InputFile;
import dev.footfall.source.internal.RejectReason;
import dev.footfall.storage.internal.Storage;
import dev.footfall.tabular.internal.CsvRow;
import dev.footfall.tabular.internal.CsvTable;
import dev.footfall.tabular.internal.NumberParser;
import dev.footfall.tabular.internal.TimeParser;
import dev.footfall.tabular.internal.WantedColumn;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Reads the file of {@code --rates}. A bad row refuses it: an older rate would take its place. */
final class RatesFile {
  private static final String REMEDY = "--rates needs the columns date, currency and rate.";
  private static final List<WantedColumn> COLUMNS =
      Stream.of("date", "currency", "rate")
          .map(name -> WantedColumn.required(name, REMEDY))
          .toList();

  private final TimeParser dates = new TimeParser(null, ZoneOffset.UTC);
  private final NumberParser numbers = new NumberParser();
  private final Map<String, SortedMap<LocalDate, BigDecimal>> rates = new TreeMap<>();
  private final int dateAt;
  private final int currencyAt;
  private final int rateAt;

  private RatesFile(List<String> names, String path) {
    dateAt = COLUMNS.get(0).positionIn(names, path);
    currencyAt = COLUMNS.get(1).positionIn(names, path);
    rateAt = COLUMNS.get(2).positionIn(names, path);
  }

  /** The rates by currency and day. */
  static Map<String, SortedMap<LocalDate, BigDecimal>> read(String typedPath) throws IOException {
    String path = Storage.normalize(typedPath);
    InputFile file =
        Storage.of(path)
            .find(path)
            .orElseThrow(
                () ->
                    new UnusableInputException(
                        "There is no file " + typedPath + ". Check --rates."));
    try (FileBytes bytes = new FileBytes(file, count -> {})) {
      // Only titles and notes can hold other text than ASCII, and they are not read.
      CsvTable table = new CsvTable(path, bytes.stored(), UTF_8, COLUMNS, warning -> {});
      RatesFile reader = new RatesFile(table.names(), path);
      table.preview().forEach(reader::learn);
      for (CsvRow row = table.next(); row != null; row = table.next()) {
        try {
          reader.add(row);
        } catch (BadRowException e) {
          String detail = e.detail().replaceFirst("(: choose with|;) --timeFormat.*", "");
          String remedy =
              e.reason() == RejectReason.BAD_TIME ? "Write dates like 2026-03-01." : "Correct it.";
          throw new UnusableInputException(
              "On line %d of %s, %s. %s".formatted(row.line(), path, detail, remedy), e);
        }
      }
      return reader.rates;
    }
  }

  private void learn(CsvRow row) {
    dates.learn(row.fields().get(dateAt));
    numbers.learn(row.fields().get(rateAt));
  }

  private void add(CsvRow row) {
    if (row.fault() != null) {
      throw row.fault();
    }
    LocalDate day = dates.parseDay("date", row.value(dateAt));
    String currency = row.fields().get(currencyAt).strip().toUpperCase(Locale.ROOT);
    if (!currency.matches("[A-Z0-9]+")) {
      throw BadRowException.of(
          RejectReason.CURRENCY, "currency", row.value(currencyAt), "a code such as EUR");
    }
    String written = row.fields().get(rateAt);
    // Central banks list their holidays with no rate.
    BigDecimal rate = written.equalsIgnoreCase("N/A") ? null : numbers.parse("rate", written);
    if (rate == null) {
      return;
    }
    if (rate.signum() <= 0) {
      throw BadRowException.of(RejectReason.BAD_NUMBER, "rate", written, "above zero");
    }
    BigDecimal earlier = rates.computeIfAbsent(currency, code -> new TreeMap<>()).put(day, rate);
    if (earlier != null && earlier.compareTo(rate) != 0) {
      throw new BadRowException(
          RejectReason.BAD_VALUE, currency + " has a second, different rate for " + day);
    }
  }
}
