package dev.footfall.serving.internal.report;

import dev.footfall.attribution.Model;
import dev.footfall.paths.internal.JourneyRules;
import dev.footfall.serving.internal.files.Row;
import java.util.List;
import java.util.stream.Stream;

/** An account's conversions and revenue under each attribution model. */
final class Credits {
  static final String NO_TOUCH = "(no touch)";
  static final List<String> COLUMNS =
      List.of("model", "campaign", "channel", "source?", "channel_group?", "weight", "revenue");

  final DayTable byGroup;
  final DayTable byChannel;
  final DayTable byCampaign;

  /** The model by which a campaign's return is worked out. */
  final String returnModel;

  private final DayTable campaigns;

  /** The credit that has a channel, less that which has only a campaign. */
  private double leadOfChannels;

  /** Also adds the revenue by {@link #returnModel} to a table of campaigns. */
  Credits(List<String> models, DayTable campaigns) {
    List<String> columns =
        models.stream().flatMap(model -> Stream.of(model, model + " revenue")).toList();
    this.byGroup = new DayTable(columns);
    this.byChannel = new DayTable(columns);
    this.byCampaign = new DayTable(columns);
    this.returnModel =
        models.contains(Model.LAST_TOUCH.label()) ? Model.LAST_TOUCH.label() : models.get(0);
    this.campaigns = campaigns;
  }

  void add(int day, Row row) {
    String model = AccountFigures.nameIn(row, "model");
    String campaign = row.text("campaign");
    String channel = row.text("channel");
    double conversions = row.real("weight");
    double revenue = row.real("revenue");
    boolean hasTouch = campaign != null || channel != null || row.text("source") != null;
    String unnamed = hasTouch ? JourneyRules.UNNAMED : NO_TOUCH;
    if (row.has("channel_group")) {
      byGroup.add(day, AccountFigures.nameIn(row, "channel_group"), model, conversions, revenue);
    }
    byChannel.add(day, channel == null ? unnamed : channel, model, conversions, revenue);
    byCampaign.add(day, campaign == null ? unnamed : campaign, model, conversions, revenue);
    if (campaign != null && model.equals(returnModel)) {
      campaigns.add(day, campaign, "credited", revenue);
    }
    if (channel != null) {
      leadOfChannels += conversions;
    } else if (campaign != null) {
      leadOfChannels -= conversions;
    }
  }

  void endDay() {
    List.of(byGroup, byChannel, byCampaign).forEach(DayTable::closeDays);
  }

  /** By channel, unless more of the credit has only a campaign. */
  JourneyRules.Grouping grouping() {
    return leadOfChannels < 0 ? JourneyRules.Grouping.CAMPAIGN : JourneyRules.Grouping.CHANNEL;
  }
}
