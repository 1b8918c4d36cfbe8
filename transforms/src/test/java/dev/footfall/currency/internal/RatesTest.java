package dev.footfall.currency.internal;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.comparesEqualTo;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.startsWith;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.footfall.event.Event;
import dev.footfall.event.LineItem;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.BadRowException;
import dev.footfall.source.internal.RejectReason;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.apache.beam.sdk.util.SerializableUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RatesTest {
  private static final String RATES =
      "date,currency,rate\n2026-03-01,EUR,1.085\n2026-03-13,eur,1.5\n2026-03-01,IDR,0.0000613\n";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "2026-03-01T00:00:00Z, 0, 108.5",
    "2026-03-08T23:59:59Z, 0, 108.5",
    "2026-03-12T23:30:00Z, 3600, 150"
  })
  void takesTheRateOfTheLocalDayOrTheWeekBefore(Instant time, int offset, BigDecimal expected)
      throws IOException {
    Event sale = sale(time, "EUR").localOffsetSeconds(offset).build();
    assertThat(load(RATES).convert(sale).revenue(), comparesEqualTo(expected));
  }

  @ParameterizedTest
  @CsvSource({
    "2026-02-28T23:59:59Z, EUR",
    "2026-03-09T00:00:00Z, EUR",
    "2026-03-01T00:00:00Z, GBP"
  })
  void rejectsARowWithNoRate(Instant time, String currency) throws IOException {
    Rates rates = load(RATES);
    Event sale = sale(time, currency).build();
    assertThat(
        assertThrows(BadRowException.class, () -> rates.convert(sale)).reason(),
        is(RejectReason.CURRENCY));
  }

  @Test
  void convertsEveryAmountWithTheUnroundedRate() throws IOException {
    assertThat(load(RATES).convert(order("10000000", "IDR")), is(order("613", "USD")));
  }

  @Test
  void needsNoRateForTheReportingCurrencyOrForNoAmounts() throws IOException {
    Rates rates = Rates.load("usd", null, null);
    Event inDollars = sale(Instant.EPOCH, "USD").build();
    assertThat(rates.convert(inDollars), is(inDollars));
    assertThat(rates.convert(sale(Instant.EPOCH, null).build()), is(inDollars));
    assertThat(
        rates.convert(Event.at(Instant.EPOCH).currency("EUR").build()).currency(), is("USD"));
  }

  @Test
  void readsASpreadsheetsExport() throws IOException {
    Rates rates =
        load(
            "Rates\r\nRate;Date;Currency\r\n1,085;01.03.2026;EUR\r\nN/A;02.03.2026;EUR\r\n1,5;13.03.2026;EUR");
    Event sale = sale(Instant.parse("2026-03-02T12:00:00Z"), "EUR").build();
    assertThat(rates.convert(sale).revenue(), comparesEqualTo(new BigDecimal("108.5")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          2026-03-01,EUR,1.2 | second, different rate
          2026-03-02,EUR,0   | not above zero
          01/02/2026,EUR,1   | Write dates like 2026-03-01
          2026-03-02,,1      | currency is empty
          2026-03-02,EUR     | has 2 fields
          """)
  void refusesABadRow(String row, String message) {
    assertThat(
        assertThrows(UnusableInputException.class, () -> load(RATES + row)).getMessage(),
        allOf(startsWith("On line 5 of "), containsString(message)));
  }

  private static Event.Builder sale(Instant time, String currency) {
    return Event.at(time).currency(currency).revenue(new BigDecimal(100));
  }

  private static Event order(String amount, String currency) {
    BigDecimal each = new BigDecimal(amount);
    return Event.at(Instant.parse("2026-03-01T12:00:00Z"))
        .wholeOrder(List.of(new LineItem("p", BigDecimal.ONE, each)))
        .quantity(BigDecimal.ONE)
        .unitPrice(each)
        .revenue(each)
        .cost(each)
        .currency(currency)
        .build();
  }

  private Rates load(String text) throws IOException {
    Path file = Files.writeString(folder.resolve("rates.csv"), text);
    return SerializableUtils.clone(Rates.load("USD", file.toString(), null));
  }
}
