package dev.footfall.serving.internal.report;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Splitter;
import dev.footfall.export.internal.AnalyzedFolder;
import dev.footfall.folder.internal.Json;
import dev.footfall.options.internal.FlagValues;
import dev.footfall.schema.internal.Table;
import dev.footfall.serving.internal.query.Estimate;
import dev.footfall.serving.internal.report.DailyFigures.ByAccount;
import dev.footfall.serving.internal.store.Snapshot;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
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

  /** An account's part. {@link DailyFigures} and {@link Credits} say what each table holds. */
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
    JsonNode quality = scope.withQuality() ? inOrder(Quality.of(folder.manifests())) : null;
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
    DailyFigures tables = new DailyFigures(rows, accounts);
    Map<String, String> currencies = tables.currencies();
    ByAccount daily = tables.daily();
    ByAccount hourly = tables.hourly();
    ByAccount entryPages = tables.entryPages();
    ByAccount campaigns = tables.campaigns();
    Credits credits = new Credits(tables, models, campaigns);
    Journeys journeys = new Journeys(rows, accounts, credits.grouping());

    List<Account> parts = new ArrayList<>();
    for (Map.Entry<String, Span> account : accounts.spans().entrySet()) {
      String name = account.getKey();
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
              credits.returnModel(),
              FlagValues.label(credits.grouping()),
              daily.of(name),
              hourly.of(name),
              entryPages.of(name),
              credits.of(name),
              campaigns.of(name),
              periods));
    }
    return parts;
  }
}
