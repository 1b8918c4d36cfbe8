package dev.footfall.currency.internal;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Maps;
import dev.footfall.event.Event;
import dev.footfall.event.LineItem;
import dev.footfall.event.internal.Decimals;
import dev.footfall.event.internal.Micros;
import dev.footfall.source.internal.BadRowException;
import dev.footfall.source.internal.DecimalMark;
import dev.footfall.source.internal.RejectReason;
import dev.footfall.source.internal.Signs;
import java.io.IOException;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/** Converts events' amounts into the reporting currency, by a table of daily rates. */
public final class Rates implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int OLDEST_RATE_DAYS = 7;

  private final String reporting;
  private final ImmutableMap<String, ImmutableSortedMap<LocalDate, BigDecimal>> byCurrency;

  private Rates(String reporting, Map<String, SortedMap<LocalDate, BigDecimal>> rates) {
    this.reporting = reporting;
    this.byCurrency =
        ImmutableMap.copyOf(Maps.transformValues(rates, ImmutableSortedMap::copyOfSorted));
  }

  /**
   * Reads a CSV of {@code date,currency,rate}, in which a rate is the units of the reporting
   * currency that one unit of the row's buys. With no file, other currencies cannot be converted.
   */
  public static Rates load(String currency, @Nullable String ratesPath, @Nullable DecimalMark mark)
      throws IOException {
    String reporting = currency.strip().toUpperCase(Locale.ROOT);
    return new Rates(reporting, ratesPath == null ? Map.of() : RatesFile.read(ratesPath, mark));
  }

  /**
   * The event in the reporting currency, which is also that of an event that names none.
   *
   * @throws BadRowException if there is no rate for its local day or the 7 days before
   */
  public Event convert(Event event) {
    String currency = event.currency();
    boolean hasAmounts = hasAmounts(event);
    if (reporting.equals(currency) || (currency == null && !hasAmounts)) {
      return event;
    }
    Event.Builder converted = event.toBuilder().currency(reporting);
    if (currency == null || !hasAmounts || Signs.agree(currency, reporting)) {
      return converted.build();
    } else if (Signs.isSign(currency)) {
      throw new BadRowException(
          RejectReason.CURRENCY,
          "the amount is in %s, which is not %s and names no one currency; give its code in a column or as --columns=currency:=CODE"
              .formatted(currency, reporting));
    }
    BigDecimal rate = rate(currency, LocalDate.ofEpochDay(Micros.day(event.localMicros())));
    return converted
        .items(
            event.items().stream()
                .map(
                    item ->
                        new LineItem(
                            item.productId(), item.quantity(), times(item.revenue(), rate)))
                .toList())
        .unitPrice(times(event.unitPrice(), rate))
        .revenue(times(event.revenue(), rate))
        .cost(times(event.cost(), rate))
        .build();
  }

  private BigDecimal rate(String currency, LocalDate day) {
    NavigableMap<LocalDate, BigDecimal> days = byCurrency.get(currency.toUpperCase(Locale.ROOT));
    Map.Entry<LocalDate, BigDecimal> latest = days == null ? null : days.floorEntry(day);
    if (latest == null || latest.getKey().isBefore(day.minusDays(OLDEST_RATE_DAYS))) {
      throw new BadRowException(
          RejectReason.CURRENCY,
          "--rates has no rate from %s to %s on %s or in the %d days before"
              .formatted(currency, reporting, day, OLDEST_RATE_DAYS));
    }
    return latest.getValue();
  }

  private static boolean hasAmounts(Event event) {
    return event.revenue() != null
        || event.unitPrice() != null
        || event.cost() != null
        || event.items().stream().anyMatch(item -> item.revenue() != null);
  }

  private @Nullable BigDecimal times(@Nullable BigDecimal amount, BigDecimal rate) {
    if (amount == null) {
      return null;
    }
    BigDecimal converted = amount.multiply(rate);
    if (!Decimals.fits(converted)) {
      throw new BadRowException(
          RejectReason.CURRENCY,
          "an amount in " + reporting + " is past the limit of 12 digits before the point");
    }
    return converted;
  }
}
