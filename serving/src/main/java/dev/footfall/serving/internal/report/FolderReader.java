package dev.footfall.serving.internal.report;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import dev.footfall.export.internal.AnalyzedFolder;
import dev.footfall.options.internal.PathsSettings;
import dev.footfall.options.internal.QuestionSettings;
import dev.footfall.options.internal.ShopFunnel;
import dev.footfall.paths.internal.JourneyRules;
import dev.footfall.paths.internal.LocalJourneys;
import dev.footfall.schema.internal.Table;
import dev.footfall.serving.internal.files.Row;
import dev.footfall.threads.internal.InOrder;
import java.io.IOException;
import java.time.LocalDate;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** Reads a folder's tables into the figures of some of its accounts. */
final class FolderReader {
  /** The tables without which some panel is empty. */
  static final List<Table> TABLES =
      List.of(
          Table.DAILY,
          Table.HOURLY,
          Table.EVENTS,
          Table.SESSIONS,
          Table.CONVERSIONS,
          Table.ATTRIBUTION,
          Table.CHANNELS,
          Table.CAMPAIGNS,
          Table.UNIQUES);

  private final AnalyzedFolder folder;
  private final Rows rows;
  private final Map<String, AccountFigures> accounts;

  private FolderReader(AnalyzedFolder folder, Map<String, AccountFigures> accounts)
      throws IOException {
    this.folder = folder;
    this.rows = new Rows(folder, TABLES);
    this.accounts = accounts;
  }

  /** Earlier days than those wanted are read too, for the period before and for who is new. */
  static Map<String, AccountFigures> read(
      AnalyzedFolder folder, Costs costs, ShopFunnel funnel, Collection<String> names, Span wanted)
      throws IOException {
    List<String> models = modelsOf(folder);
    FolderReader reader =
        new FolderReader(
            folder, Maps.toMap(names, name -> new AccountFigures(name, models, costs)));
    List<Integer> days = reader.rows.days().stream().filter(day -> day <= wanted.to()).toList();
    // Pages and trails fill figures of their own, and take about as long as all the rest.
    try (InOrder<Boolean> beside = new InOrder<>(1, done -> {})) {
      beside.start(
          () -> {
            reader.readTrails(funnel);
            for (int day : days) {
              reader.readPages(day, wanted.covers(day));
            }
            return true;
          });
      if (Runtime.getRuntime().availableProcessors() == 1) {
        beside.finish(); // The heap has room for one core's sorting.
      }
      for (int day : days) {
        reader.readDay(day, wanted.covers(day));
      }
      reader.accounts.values().forEach(account -> account.visitors.end());
      reader.readJourneys();
      beside.finish();
    }
    folder.checkUnchanged();
    return reader.accounts;
  }

  static List<String> modelsOf(AnalyzedFolder folder) {
    return Splitter.on(',').splitToList(requireNonNull(folder.flags().get("models")));
  }

  private void readTrails(ShopFunnel funnel) throws IOException {
    if (!accounts.isEmpty() && !folder.filesOf(Table.EVENTS).isEmpty()) {
      new TrailReader(QuestionSettings.eventsOf(folder), funnel, accounts).read();
    }
  }

  private void readPages(int day, boolean isWanted) throws IOException {
    each(Table.SESSIONS, day, Pages.SESSION_COLUMNS, (to, row) -> to.pages.addSession(day, row));
    if (isWanted) {
      each(Table.EVENTS, day, Pages.EVENT_COLUMNS, (to, row) -> to.pages.addEvent(day, row));
    }
    accounts.values().forEach(account -> account.pages.table.closeDays());
  }

  private void readDay(int day, boolean isWanted) throws IOException {
    each(Table.DAILY, day, Traffic.DAILY_COLUMNS, (to, row) -> to.traffic.addDay(day, row));
    each(
        Table.CHANNELS,
        day,
        Channels.CHANNEL_COLUMNS,
        (to, row) -> to.channels.addChannel(day, row));
    each(
        Table.CAMPAIGNS,
        day,
        Channels.CAMPAIGN_COLUMNS,
        (to, row) -> to.channels.addCampaign(day, row));
    each(
        Table.SESSIONS,
        day,
        Visitors.SESSION_COLUMNS,
        (to, row) -> to.visitors.addSession(day, row));
    if (accounts.values().stream().anyMatch(account -> account.currency == null)) {
      each(
          Table.CONVERSIONS,
          day,
          List.of("currency"),
          (to, row) -> to.currency = to.currency == null ? row.text("currency") : to.currency);
    }
    if (isWanted) {
      each(Table.HOURLY, day, Traffic.HOURLY_COLUMNS, (to, row) -> to.traffic.addHour(day, row));
      each(Table.ATTRIBUTION, day, Credits.COLUMNS, (to, row) -> to.credits.add(day, row));
    }
    accounts.values().forEach(account -> account.endDay(day));
  }

  private void each(Table table, int day, List<String> columns, BiConsumer<AccountFigures, Row> add)
      throws IOException {
    rows.forEach(
        table,
        day,
        columns,
        row -> {
          AccountFigures account = accounts.get(row.account());
          if (account != null) {
            add.accept(account, row);
          }
        });
  }

  /** Once for each way in which accounts name their steps. */
  private void readJourneys() throws IOException {
    // A folder that lacks the touches has its sessions stand for them, as events are too many.
    Table touches = folder.filesOf(Table.TOUCHES).isEmpty() ? Table.SESSIONS : Table.TOUCHES;
    if (folder.filesOf(touches).isEmpty() || folder.filesOf(Table.CONVERSIONS).isEmpty()) {
      return;
    }
    for (JourneyRules.Grouping by : JourneyRules.Grouping.values()) {
      Map<String, AccountFigures> alike =
          Maps.filterValues(accounts, account -> account.credits.grouping() == by);
      if (!alike.isEmpty()) {
        JourneyRules rules =
            new JourneyRules(
                PathsSettings.policyOf(folder.flags()),
                PathsSettings.isByPerson(folder.flags()),
                by,
                alike.size() == 1 ? Iterables.getOnlyElement(alike.keySet()) : null,
                LocalDate.MIN,
                LocalDate.MAX);
        LocalJourneys.forEach(
            folder,
            touches,
            rules,
            journey -> {
              AccountFigures account = alike.get(journey.account());
              if (account != null) {
                account.journeys.add(journey);
              }
            });
      }
    }
    accounts.values().forEach(account -> account.journeys.paths.closeDays());
  }
}
