package dev.footfall.spend.internal;

import com.google.common.collect.Sets;
import dev.footfall.source.internal.Spelling;
import dev.footfall.totals.internal.DayTotals;
import dev.footfall.totals.internal.Totals;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds the campaigns that cost money, and brought nothing on any of the days that are written. */
public final class UnmetSpend {
  private final Spend spend;
  private final Map<String, BigDecimal> costs = new HashMap<>();
  private final Set<String> paid;
  private final Set<String> met = new HashSet<>();

  public UnmetSpend(Spend spend) {
    this.spend = spend;
    this.paid = spend.campaigns();
  }

  /** Looks at a day, before its spend is added to it. */
  public void see(Totals.AccountDay day, DayTotals totals) {
    if (!paid.isEmpty()) {
      met.addAll(Sets.intersection(totals.activeCampaigns(), paid));
    }
    spend
        .on(day)
        .forEach(
            (tags, cost) -> {
              if (tags.campaign() != null && cost.signum() != 0) {
                costs.merge(tags.campaign(), cost, BigDecimal::add);
              }
            });
  }

  public Optional<String> warning() {
    List<Map.Entry<String, BigDecimal>> unmet =
        costs.entrySet().stream()
            .filter(cost -> !met.contains(cost.getKey()))
            .sorted(
                Map.Entry.<String, BigDecimal>comparingByValue()
                    .reversed()
                    .thenComparing(Map.Entry.comparingByKey()))
            .toList();
    return unmet.stream()
        .map(Map.Entry::getValue)
        .reduce(BigDecimal::add)
        .map(
            sum ->
                String.format(
                    Locale.ROOT,
                    "Spend of %,.2f met no touch: no visit names the campaign %s. Its cost is in channels all the same. Tag the ads with utm_campaign as --spend names them.",
                    sum,
                    Spelling.few(unmet.stream().map(Map.Entry::getKey).toList())));
  }
}
