package dev.footfall.spend.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import dev.footfall.currency.internal.Rates;
import dev.footfall.event.Event;
import dev.footfall.event.internal.Decimals;
import dev.footfall.event.internal.Micros;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.BadRowException;
import dev.footfall.source.internal.RejectReason;
import dev.footfall.tabular.internal.SideTable;
import dev.footfall.tabular.internal.WantedColumn;
import dev.footfall.totals.internal.Totals;
import dev.footfall.touch.Tags;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;

/** Adds up the rows of one file of spend, be it the user's own or an ad network's report. */
final class SpendRows {
  private static final String REMEDY = "--spend needs the columns date, campaign and cost.";

  static final List<WantedColumn> COLUMNS =
      List.of(
          WantedColumn.required("date", REMEDY + " Break an ad network's report down by day.")
              .orNamed("day", "timeperiod|gregoriandate", "reportingstarts|datestart"),
          WantedColumn.required("campaign", REMEDY).orNamed("campaignname", "utmcampaign"),
          WantedColumn.required("cost", REMEDY).orNamed("(cost|spend|amountspent)([a-z]{3})?"),
          new WantedColumn("last_date", null, true).orNamed("reportingends|datestop"),
          new WantedColumn("source", null, true).orNamed("utmsource"),
          new WantedColumn("channel", null, true).orNamed("medium", "utmmedium"),
          new WantedColumn("account", null, true),
          new WantedColumn("currency", null, true).orNamed("currencycode"));

  private static final Pattern TOTAL = Pattern.compile("(?i)(grand )?totals?(:.*)?|sum");
  private static final Pattern CURRENCY_IN_HEADING = Pattern.compile("\\(([A-Z]{3})\\)");
  private static final Pattern DASHES = Pattern.compile("-+");

  final Map<Totals.AccountDay, Map<Tags, BigDecimal>> days = new HashMap<>();
  final SetMultimap<String, String> currencies = HashMultimap.create();

  /** How many rows were totals of the others. */
  int totals;

  private final SpendFile file;
  private @Nullable AdNetwork network;

  SpendRows(SpendFile file) {
    this.file = file;
  }

  void add(SideTable.Row row) {
    if (network == null) {
      network = AdNetwork.of(row.header());
    }
    if (isTotalOfFile(row, network)) {
      totals++;
      return;
    }
    Event event = costOf(row, network);
    BigDecimal cost = event.cost();
    if (cost == null) {
      return;
    } else if (event.campaign() == null && row.text("source") == null && event.channel() == null) {
      throw BadRowException.of(RejectReason.BAD_VALUE, "campaign", null, "a name");
    }
    Map<Tags, BigDecimal> costs =
        days.computeIfAbsent(
            new Totals.AccountDay(event.account(), Micros.day(event.timeMicros())),
            absent -> new HashMap<>());
    // A campaign may have such a name, so a day's total is known by its amount too.
    if (isTotal(event.campaign()) && !costs.isEmpty() && isSumOf(costs.values(), cost)) {
      totals++;
    } else {
      costs.merge(
          new Tags(event.campaign(), event.channel(), event.source()), cost, BigDecimal::add);
      Optional.ofNullable(event.currency())
          .ifPresent(code -> currencies.put(event.account(), code));
    }
  }

  /** Its name is in place of a day, or it has no day. A network's own totals have no campaign. */
  private static boolean isTotalOfFile(SideTable.Row row, AdNetwork network) {
    String campaign = value(row, "campaign");
    return isTotal(ObjectUtils.firstNonNull(value(row, "date"), campaign))
        || (campaign == null && (network != AdNetwork.UNKNOWN || isTotal(row.cells().get(0))))
        || (network == AdNetwork.GOOGLE && row.cells().get(0).startsWith("Total: "));
  }

  private static boolean isTotal(@Nullable String name) {
    return name != null && TOTAL.matcher(name).matches();
  }

  /** Each figure may have been rounded to a cent. */
  private static boolean isSumOf(Collection<BigDecimal> costs, BigDecimal total) {
    BigDecimal difference = costs.stream().reduce(total, BigDecimal::subtract);
    return difference.abs().compareTo(BigDecimal.valueOf(costs.size(), 2)) <= 0;
  }

  private Event costOf(SideTable.Row row, AdNetwork network) {
    BigDecimal cost = value(row, "cost") == null ? null : row.number("cost");
    if (cost != null && !Decimals.fits(cost)) {
      throw BadRowException.of(
          RejectReason.BAD_NUMBER,
          "cost",
          row.text("cost"),
          "a number of at most 12 digits before the point");
    }
    checkIsOneDay(row);
    Event event =
        Event.atMicros(row.day("date").toEpochDay() * Micros.DAY)
            .account(ObjectUtils.firstNonNull(file.account(), row.text("account"), Spend.UNNAMED))
            .campaign(value(row, "campaign"))
            .channel(value(row, "channel"))
            .source(ObjectUtils.firstNonNull(value(row, "source"), network.source))
            .cost(cost)
            .currency(cost == null ? null : currencyOf(row))
            .build();
    Rates rates = file.rates();
    return rates == null ? event : rates.convert(event);
  }

  /** Unless it is broken down by day, Meta's report has a whole period's cost in one row. */
  private void checkIsOneDay(SideTable.Row row) {
    String last = row.text("last_date");
    boolean isStart =
        requireNonNull(row.heading("date")).toLowerCase(Locale.ROOT).contains("start");
    if (isStart && last != null && !last.equals(row.text("date"))) {
      throw new UnusableInputException(
          "--spend has one cost for %s to %s. Export the report broken down by day."
              .formatted(row.text("date"), last));
    }
  }

  private static @Nullable String currencyOf(SideTable.Row row) {
    String named = value(row, "currency");
    if (named != null) {
      return named.toUpperCase(Locale.ROOT);
    }
    Matcher inHeading = CURRENCY_IN_HEADING.matcher(requireNonNull(row.heading("cost")));
    return inHeading.find() ? inHeading.group(1) : row.currencyOfNumber();
  }

  /** The networks write dashes in an empty cell. */
  private static @Nullable String value(SideTable.Row row, String column) {
    String text = row.text(column);
    return text == null || DASHES.matcher(text).matches() ? null : text;
  }
}
