package dev.footfall.serving.internal.report;

import dev.footfall.attribution.Model;
import dev.footfall.paths.internal.JourneyRules;
import dev.footfall.paths.internal.JourneyRules.Grouping;
import dev.footfall.schema.internal.Table;
import dev.footfall.serving.internal.files.Row;
import dev.footfall.serving.internal.report.DailyFigures.ByAccount;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/**
 * The {@code attribution} table, by channel and by campaign. A row holds the conversions under each
 * model, and then the revenue. The table is read once for its leading names, and once for their
 * sums.
 */
final class Credits {
  private static final String NO_TOUCH = "(no touch)";
  private static final List<String> COLUMNS =
      List.of("model", "campaign", "channel", "source?", "weight", "revenue");

  private final List<String> models;
  private final Leaders leadingChannels = new Leaders();
  private final Leaders leadingCampaigns = new Leaders();
  private final ByAccount byChannel;
  private final ByAccount byCampaign;

  /** The credit that has a channel, less that which has only a campaign. */
  private double leadOfChannels;

  /** Also fills in the revenue that {@link #returnModel} credits to the campaigns of a table. */
  Credits(DailyFigures tables, List<String> models, ByAccount campaigns) throws IOException {
    this.models = models;
    tables.forEachShown(Table.ATTRIBUTION, COLUMNS, (row, day) -> weigh(row));
    int names = tables.accounts().namesWithin(4_000, 30);
    int width = 2 * models.size();
    this.byChannel =
        tables.create(account -> new DayTable(leadingChannels.of(account, names), width));
    this.byCampaign =
        tables.create(account -> new DayTable(leadingCampaigns.of(account, names), width));
    String returnModel = returnModel();
    tables.forEachShown(
        Table.ATTRIBUTION,
        COLUMNS,
        (row, day) -> {
          String account = row.account();
          add(row, day, "channel", byChannel.of(account));
          add(row, day, "campaign", byCampaign.of(account));
          String campaign = row.text("campaign");
          DayTable costs = campaigns.of(account);
          if (campaign != null && costs.lists(campaign) && returnModel.equals(row.text("model"))) {
            costs.add(day, campaign, DailyFigures.CREDITED_REVENUE, row.real("revenue"));
          }
        });
  }

  private void weigh(Row row) {
    double conversions = row.real("weight");
    long weight = Math.round(100 * (conversions + Math.abs(row.real("revenue"))));
    leadingChannels.add(row.account(), nameIn(row, "channel"), weight);
    leadingCampaigns.add(row.account(), nameIn(row, "campaign"), weight);
    if (row.text("channel") != null) {
      leadOfChannels += conversions;
    } else if (row.text("campaign") != null) {
      leadOfChannels -= conversions;
    }
  }

  private void add(Row row, int day, String column, DayTable table) {
    String name = nameIn(row, column);
    int model = models.indexOf(row.text("model"));
    table.add(day, name, model, row.real("weight"));
    table.add(day, name, models.size() + model, row.real("revenue"));
  }

  private static String nameIn(Row row, String column) {
    String name = row.text(column);
    if (name != null) {
      return name;
    }
    return row.text("campaign") == null && row.text("channel") == null && row.text("source") == null
        ? NO_TOUCH
        : JourneyRules.UNNAMED;
  }

  /** The model by which a campaign's return is worked out. */
  String returnModel() {
    return models.contains(Model.LAST_TOUCH.label()) ? Model.LAST_TOUCH.label() : models.get(0);
  }

  /** By channel, unless more of the credit has only a campaign. */
  Grouping grouping() {
    return leadOfChannels < 0 ? Grouping.CAMPAIGN : Grouping.CHANNEL;
  }

  /** An account's tables, by the page's names for them. */
  Map<String, DayTable> of(String account) {
    return Map.of("channels", byChannel.of(account), "campaigns", byCampaign.of(account));
  }
}
