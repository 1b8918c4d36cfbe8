package dev.footfall.serving.internal.report;

import static java.util.Objects.requireNonNull;

import dev.footfall.serving.internal.files.Row;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** What an account's channels and campaigns cost, and what they brought. */
final class Channels {
  static final List<String> CHANNEL_COLUMNS =
      List.of("channel_group", "source", "campaign", "sessions", "cost", "orders", "revenue");
  static final List<String> CAMPAIGN_COLUMNS =
      List.of(
          "campaign",
          "cost",
          "impressions",
          "clicks",
          "click_conversions",
          "view_conversions",
          "revenue");

  final DayTable byGroup = table();
  final DayTable bySource = table();
  final DayTable byCampaign = table();

  /** The ads. {@link Credits} fills the column {@code credited}. */
  final DayTable campaigns =
      new DayTable("cost", "credited", "impressions", "clicks", "conversions", "triggered");

  private final String account;
  private final Costs costs;

  // A day's costs wait for its end, as a sample's share is known only for a whole campaign.
  private final List<Cost> ofChannels = new ArrayList<>();
  private final List<Cost> ofCampaigns = new ArrayList<>();

  private record Cost(String group, String source, String campaign, double amount) {}

  Channels(String account, Costs costs) {
    this.account = account;
    this.costs = costs;
  }

  private static DayTable table() {
    return new DayTable("sessions", "orders", "revenue", "cost");
  }

  void addChannel(int day, Row row) {
    Cost cost =
        new Cost(
            AccountFigures.nameIn(row, "channel_group"),
            AccountFigures.nameIn(row, "source"),
            AccountFigures.nameIn(row, "campaign"),
            row.money("cost"));
    ofChannels.add(cost);
    addToEach(
        day, cost, "sessions", row.count("sessions"), row.count("orders"), row.money("revenue"));
  }

  void addCampaign(int day, Row row) {
    String campaign = AccountFigures.nameIn(row, "campaign");
    ofCampaigns.add(new Cost("", "", campaign, row.money("cost")));
    campaigns.add(
        day,
        campaign,
        "impressions",
        row.count("impressions"),
        row.count("clicks"),
        row.count("click_conversions") + row.count("view_conversions"),
        row.money("revenue"));
  }

  /** Closes the day with its costs, and gives their sum. Either table has them all. */
  double endDay(int day) {
    boolean hasChannels = !ofChannels.isEmpty();
    double byChannels =
        drain(day, ofChannels, (cost, amount) -> addToEach(day, cost, "cost", amount));
    double byCampaigns =
        drain(
            day,
            ofCampaigns,
            (cost, amount) -> campaigns.add(day, cost.campaign(), "cost", amount));
    List.of(byGroup, bySource, byCampaign, campaigns).forEach(DayTable::closeDays);
    return hasChannels ? byChannels : byCampaigns;
  }

  private double drain(int day, List<Cost> rows, BiConsumer<Cost, Double> add) {
    Map<String, Double> outside = costs.outsideTheSample(account, day);
    Map<String, Double> whole = new HashMap<>();
    rows.forEach(cost -> whole.merge(cost.campaign(), cost.amount(), Double::sum));
    double sum = 0;
    for (Cost cost : rows) {
      double ofCampaign = requireNonNull(whole.get(cost.campaign()));
      double leftOut =
          ofCampaign == 0 ? 0 : outside.getOrDefault(cost.campaign(), 0.0) / ofCampaign;
      double amount = costs.areKnown() ? cost.amount() * (1 - leftOut) : 0;
      add.accept(cost, amount);
      sum += amount;
    }
    rows.clear();
    return sum;
  }

  private void addToEach(int day, Cost row, String firstColumn, double... values) {
    byGroup.add(day, row.group(), firstColumn, values);
    bySource.add(day, row.source(), firstColumn, values);
    byCampaign.add(day, row.campaign(), firstColumn, values);
  }
}
