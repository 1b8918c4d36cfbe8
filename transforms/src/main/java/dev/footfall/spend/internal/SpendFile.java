package dev.footfall.spend.internal;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.ImmutableSetMultimap;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Sets;
import dev.footfall.currency.internal.Rates;
import dev.footfall.event.Event;
import dev.footfall.event.internal.Decimals;
import dev.footfall.event.internal.Micros;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.BadRowException;
import dev.footfall.source.internal.RejectReason;
import dev.footfall.storage.internal.Storage;
import dev.footfall.tabular.internal.SideTable;
import dev.footfall.tabular.internal.WantedColumn;
import dev.footfall.totals.internal.Totals;
import java.io.IOException;
import java.io.Serializable;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;

/**
 * The CSV file of {@code --spend}.
 *
 * @param account in place of each row's
 * @param rates null if amounts are to stay in their own currency
 */
public record SpendFile(
    String path, @Nullable String account, String encoding, @Nullable Rates rates)
    implements Serializable {
  private static final String REMEDY = "--spend needs the columns date, campaign and cost.";
  private static final List<WantedColumn> COLUMNS =
      List.of(
          WantedColumn.required("date", REMEDY),
          WantedColumn.required("campaign", REMEDY),
          WantedColumn.required("cost", REMEDY),
          new WantedColumn("account", null, true),
          new WantedColumn("currency", null, true));

  private static final Pattern TOTAL = Pattern.compile("(?i)(grand )?totals?(:.*)?|sum");

  /**
   * What the file holds.
   *
   * @param currencies those that its amounts name, after any conversion, by account
   */
  public record Contents(Spend spend, SetMultimap<String, String> currencies) {
    public static final Contents NONE = new Contents(Spend.NONE, ImmutableSetMultimap.of());

    public Set<String> currenciesOf(String account) {
      return Sets.union(currencies.get(account), currencies.get(Spend.UNNAMED));
    }

    /** Refuses amounts that cannot be added to each other, or to an account's own. */
    public void checkCurrency(String account, @Nullable String own) {
      Set<String> all = new TreeSet<>(currenciesOf(account));
      Optional.ofNullable(own).ifPresent(all::add);
      if (all.size() > 1) {
        throw new UnusableInputException(
            "With --spend, the account %s has amounts in %s, which cannot be added. Pass --currency and --rates to convert them."
                .formatted(account, String.join(" and ", all)));
      }
    }
  }

  public boolean exists() throws IOException {
    return Storage.of(path).find(path).isPresent();
  }

  /** Adds up the rows of each day and campaign. A bad row refuses the file. */
  public Contents read(Consumer<String> warn) throws IOException {
    Sums sums = new Sums();
    new SideTable("--spend", path, Charset.forName(encoding), COLUMNS)
        .forEachRow(
            "cost",
            warn,
            row -> {
              // The total of a whole file has its name in place of a day, or no day.
              if (isTotal(ObjectUtils.firstNonNull(row.text("date"), row.text("campaign")))) {
                sums.totals++;
              } else {
                sums.add(costOf(row));
              }
            });
    if (sums.totals > 0) {
      warn.accept(
          "%s has rows that are totals of the others, %d in all, which are not read."
              .formatted(path, sums.totals));
    }
    return new Contents(new Spend(sums.days), sums.currencies);
  }

  private static boolean isTotal(@Nullable String name) {
    return name != null && TOTAL.matcher(name).matches();
  }

  private Event costOf(SideTable.Row row) {
    BigDecimal cost = row.number("cost");
    if (cost != null && !Decimals.fits(cost)) {
      throw BadRowException.of(
          RejectReason.BAD_NUMBER,
          "cost",
          row.text("cost"),
          "a number of at most 12 digits before the point");
    }
    String currency = row.text("currency");
    Event event =
        Event.atMicros(row.day("date").toEpochDay() * Micros.DAY)
            .account(
                account != null ? account : requireNonNullElse(row.text("account"), Spend.UNNAMED))
            .campaign(row.text("campaign"))
            .cost(cost)
            .currency(currency == null ? row.currencyOfNumber() : currency.toUpperCase(Locale.ROOT))
            .build();
    return rates == null ? event : rates.convert(event);
  }

  /** The rows that have been read. */
  private static final class Sums {
    final Map<Totals.AccountDay, Map<String, BigDecimal>> days = new HashMap<>();
    final SetMultimap<String, String> currencies = HashMultimap.create();
    int totals;

    void add(Event row) {
      BigDecimal cost = row.cost();
      String campaign = row.campaign();
      if (cost == null) {
        return;
      } else if (campaign == null) {
        throw BadRowException.of(RejectReason.BAD_VALUE, "campaign", null, "a name");
      }
      Map<String, BigDecimal> costs =
          days.computeIfAbsent(
              new Totals.AccountDay(row.account(), Micros.day(row.timeMicros())),
              absent -> new HashMap<>());
      // A campaign may have such a name, so a day's total is known by its amount too.
      if (isTotal(campaign) && !costs.isEmpty() && isSumOf(costs.values(), cost)) {
        totals++;
      } else {
        costs.merge(campaign, cost, BigDecimal::add);
        Optional.ofNullable(row.currency()).ifPresent(code -> currencies.put(row.account(), code));
      }
    }

    /** Each figure may have been rounded to a cent. */
    private static boolean isSumOf(Collection<BigDecimal> costs, BigDecimal total) {
      BigDecimal difference = costs.stream().reduce(total, BigDecimal::subtract);
      return difference.abs().compareTo(BigDecimal.valueOf(costs.size(), 2)) <= 0;
    }
  }
}
