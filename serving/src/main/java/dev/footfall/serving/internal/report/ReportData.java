package dev.footfall.serving.internal.report;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Splitter;
import dev.footfall.attribution.Model;
import dev.footfall.export.internal.AnalyzedFolder;
import dev.footfall.folder.internal.Json;
import dev.footfall.options.internal.FlagValues;
import dev.footfall.paths.internal.JourneyRules;
import dev.footfall.serving.internal.query.Estimate;
import dev.footfall.serving.internal.store.Snapshot;
import dev.footfall.table.internal.Table;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * All that the report's page draws. It is never stored apart from the script that reads it.
 *
 * @param notes what a reader should know of it
 * @param quality see {@link Quality}
 */
public record ReportData(
    String made, List<Account> accounts, List<String> notes, @Nullable JsonNode quality) {
  private static final List<Table> USED =
      List.of(
          Table.SESSIONS,
          Table.CONVERSIONS,
          Table.ATTRIBUTION,
          Table.HOURLY,
          Table.CAMPAIGNS,
          Table.UNIQUES);

  /** An account's part. {@link DayTables} says what each table holds. */
  record Account(
      String name,
      @Nullable String currency,
      List<String> models,
      String returnModel,
      String pathsBy,
      DayTable daily,
      DayTable hourly,
      DayTable entryPages,
      Map<String, DayTable> credit,
      DayTable campaigns,
      List<Period> periods) {}

  /** What exists only for a whole {@link Span}. */
  record Period(
      String name,
      int from,
      int to,
      Journeys.Summary journeys,
      Map<String, Map<String, Estimate>> overlap) {}

  /** Reads every table but {@code events}, {@code items} and {@code rejects}. */
  public static ReportData of(AnalyzedFolder folder, Snapshot snapshot, Scope scope)
      throws IOException {
    folder.required(Table.DAILY);
    Rows rows = new Rows(folder, scope.days());
    Accounts accounts = Accounts.of(rows, scope.accounts());
    List<String> notes = new ArrayList<>(accounts.notes());
    for (Table table : USED) {
      if (folder.filesOf(table).isEmpty()) {
        notes.add("The folder has no " + table.label() + " table.");
      }
    }
    String sample = folder.flags().getOrDefault("sample", "1");
    if (!sample.equals("1")) {
      notes.add("The figures are those of a sample of " + sample + " of the visitors.");
    }
    JsonNode quality = scope.withQuality() ? inOrder(Quality.of(folder.root())) : null;
    ReportData data =
        new ReportData(
            Instant.now().truncatedTo(ChronoUnit.SECONDS).toString(),
            accountsOf(rows, accounts, snapshot),
            notes,
            quality);
    folder.checkUnchanged();
    return data;
  }

  /** The mapper would sort a map by its keys. */
  private static JsonNode inOrder(Map<String, Long> counts) {
    ObjectNode node = Json.MAPPER.createObjectNode();
    counts.forEach(node::put);
    return node;
  }

  private static List<Account> accountsOf(Rows rows, Accounts accounts, Snapshot snapshot)
      throws IOException {
    List<String> models =
        Splitter.on(',').splitToList(requireNonNull(rows.folder().flags().get("models")));
    String returnModel =
        models.contains(Model.LAST_TOUCH.label()) ? Model.LAST_TOUCH.label() : models.get(0);
    DayTables tables = new DayTables(rows, accounts);
    Map<String, String> currencies = tables.currencies();
    Map<String, DayTable> daily = tables.daily();
    Map<String, DayTable> hourly = tables.hourly();
    Map<String, DayTable> entryPages = tables.entryPages();
    Map<String, DayTable> byChannel = tables.credit(JourneyRules.Grouping.CHANNEL, models);
    Map<String, DayTable> byCampaign = tables.credit(JourneyRules.Grouping.CAMPAIGN, models);
    Map<String, DayTable> campaigns = tables.campaigns(returnModel);
    Journeys journeys = new Journeys(rows, accounts);

    List<Account> parts = new ArrayList<>();
    for (Map.Entry<String, Span> account : accounts.spans().entrySet()) {
      String name = account.getKey();
      Function<Map<String, DayTable>, DayTable> own = all -> requireNonNull(all.get(name));
      List<Period> periods = new ArrayList<>();
      for (Span span : account.getValue().withParts()) {
        periods.add(
            new Period(
                span.name(),
                span.from(),
                span.to(),
                journeys.of(name, span),
                Overlaps.of(snapshot, name, span)));
      }
      parts.add(
          new Account(
              name,
              currencies.get(name),
              models,
              returnModel,
              FlagValues.label(journeys.by()),
              own.apply(daily),
              own.apply(hourly),
              own.apply(entryPages),
              Map.of("channels", own.apply(byChannel), "campaigns", own.apply(byCampaign)),
              own.apply(campaigns),
              periods));
    }
    return parts;
  }
}
