package dev.footfall.serving.internal.report;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ImmutableMap;
import dev.footfall.paths.internal.JourneyRules;
import dev.footfall.serving.internal.files.Row;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An account's figures for each day, from which those of any range follow with no more reading. */
final class AccountFigures {
  final String name;
  final Traffic traffic = new Traffic();
  final Pages pages = new Pages();
  final Visitors visitors = new Visitors();
  final Journeys journeys = new Journeys();
  final CohortGrids cohorts = new CohortGrids();
  final Channels channels;
  final Credits credits;
  FunnelDays funnel = new FunnelDays(new FunnelDays.Steps(List.of(), List.of(), ""));
  @Nullable String currency;

  AccountFigures(String name, List<String> models, Costs costs) {
    this.name = name;
    this.channels = new Channels(name, costs);
    this.credits = new Credits(models, channels.campaigns);
  }

  static String nameIn(Row row, String column) {
    return requireNonNullElse(row.text(column), JourneyRules.UNNAMED);
  }

  /** The tables that have names, by what the page calls them. */
  Map<String, DayTable> breakdowns() {
    return ImmutableMap.<String, DayTable>builder()
        .put("channels_group", channels.byGroup)
        .put("channels_source", channels.bySource)
        .put("channels_campaign", channels.byCampaign)
        .put("campaigns", channels.campaigns)
        .put("credit_group", credits.byGroup)
        .put("credit_channel", credits.byChannel)
        .put("credit_campaign", credits.byCampaign)
        .put("pages", pages.table)
        .put("newness", visitors.newness)
        .put("devices", visitors.devices)
        .put("countries", visitors.countries)
        .put("paths", journeys.paths)
        .buildOrThrow();
  }

  /** Follows the last row of a day, for the figures that are read together. */
  void endDay(int day) {
    visitors.endDay(day);
    double cost = channels.endDay(day);
    if (cost != 0) {
      traffic.addCost(day, cost);
    }
    traffic.daily.closeDays();
    traffic.hourly.closeDays();
    credits.endDay();
  }
}
