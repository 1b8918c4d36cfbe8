package dev.footfall.serving.internal.report;

import com.fasterxml.jackson.databind.JsonNode;
import dev.footfall.export.internal.AnalyzedFolder;
import dev.footfall.options.internal.ReportSettings;
import dev.footfall.serving.internal.store.Snapshot;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that the report's page draws. It is never stored apart from the script that reads it.
 *
 * @param isServed whether the page asks a server for other accounts and days
 * @param names the accounts that a reader may choose
 * @param hasCosts see {@link Costs#areKnown}
 * @param missing the tables that the folder lacks
 * @param notes what a reader should know
 * @param quality see {@link Quality}
 */
public record ReportData(
    String made,
    boolean isServed,
    List<String> names,
    List<AccountData> accounts,
    List<String> models,
    boolean hasCosts,
    List<String> missing,
    List<String> notes,
    @Nullable JsonNode quality) {
  private static final int MOST_ACCOUNTS = 6;
  private static final int DAYS_IN_A_YEAR = 366;

  /** What the chart library, the script and the periods leave of 5 MB, with room to spare. */
  private static final long TABLE_BYTES_A_YEAR = 3_400_000;

  /** For a file: one account, or else the busiest. */
  public static ReportData ofFile(AnalyzedFolder folder, Snapshot snapshot, ReportSettings settings)
      throws IOException {
    FolderFacts facts = FolderFacts.of(folder);
    String account = settings.account();
    Span wanted = Span.of(settings.days());
    List<String> notes = new ArrayList<>(facts.notes());
    List<String> names =
        facts.accounts().busiest(wanted).stream()
            .filter(name -> account == null || account.equals(name))
            .toList();
    if (names.size() > MOST_ACCOUNTS) {
      notes.add(
          "These are the %d busiest of %d accounts. Name another with --account."
              .formatted(MOST_ACCOUNTS, names.size()));
      names = names.subList(0, MOST_ACCOUNTS);
    }
    List<AccountData> accounts = new ArrayList<>();
    for (AccountFigures figures :
        FolderReader.read(folder, facts.costs(), settings.funnel(), names, wanted).values()) {
      AccountData.Extent extent = AccountData.Extent.of(facts.accounts(), figures, wanted);
      facts.accounts().leftOut(figures.name, wanted, extent.days()).ifPresent(notes::add);
      accounts.add(AccountData.ofEveryDay(figures, extent, snapshot));
    }
    return of(facts, /* isServed= */ false, names, accounts, notes, facts.quality());
  }

  static ReportData of(
      FolderFacts facts,
      boolean isServed,
      List<String> names,
      List<AccountData> accounts,
      List<String> notes,
      @Nullable JsonNode quality) {
    int days =
        accounts.stream()
            .mapToInt(account -> account.days().to() - account.days().from() + 1)
            .reduce(DAYS_IN_A_YEAR, Math::max);
    ListedTable.fit(
        accounts.stream().flatMap(AccountData::allTables).toList(),
        TABLE_BYTES_A_YEAR * days / DAYS_IN_A_YEAR);
    String now = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
    return new ReportData(
        now,
        isServed,
        names,
        accounts,
        facts.models(),
        facts.costs().areKnown(),
        facts.missing(),
        notes,
        quality);
  }
}
