package dev.footfall.serving.internal.report;

import dev.footfall.export.internal.AnalyzedFolder;
import dev.footfall.folder.internal.Ledger;
import dev.footfall.folder.internal.PublishedFolder;
import dev.footfall.paths.internal.JourneyRules;
import dev.footfall.spend.internal.KeptSpend;
import dev.footfall.spend.internal.Spend;
import dev.footfall.totals.internal.Totals;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/**
 * Makes the tables' costs fit their revenue. Under {@code --sample} the tables have a share of the
 * events, and of those events' own cost, but all of {@code --spend}.
 *
 * @param sample the share of the visitors that the folder keeps
 * @param areKnown false while a sampled stream applies spend of which the folder has no copy yet
 */
record Costs(double sample, Spend spend, boolean areKnown) {
  static Costs of(AnalyzedFolder folder) throws IOException {
    double sample = Double.parseDouble(folder.flags().getOrDefault("sample", "1"));
    if (sample == 1) {
      return new Costs(sample, Spend.NONE, /* areKnown= */ true);
    }
    PublishedFolder published = new PublishedFolder(folder.root());
    String kept = published.ledger().map(Ledger::spendFile).orElse(null);
    if (kept == null || published.isClaimed()) {
      return new Costs(sample, Spend.NONE, kept == null && !folder.flags().containsKey("spend"));
    }
    boolean keepsCase = !"false".equals(folder.flags().get("keepCase"));
    Spend spend = KeptSpend.read(folder.root() + "/" + kept).figures(keepsCase);
    return new Costs(sample, spend, /* areKnown= */ true);
  }

  /** Each campaign's spend on a day that paid for visitors outside the sample. */
  Map<String, Double> outsideTheSample(String account, int day) {
    Map<String, Double> outside = new HashMap<>();
    spend
        .on(new Totals.AccountDay(account, day))
        .forEach(
            (tags, cost) ->
                outside.merge(
                    Objects.toString(tags.campaign(), JourneyRules.UNNAMED),
                    (1 - sample) * cost.doubleValue(),
                    Double::sum));
    return outside;
  }
}
