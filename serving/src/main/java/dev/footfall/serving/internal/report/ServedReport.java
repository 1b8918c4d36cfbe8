package dev.footfall.serving.internal.report;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Stopwatch;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.footfall.export.internal.AnalyzedFolder;
import dev.footfall.options.internal.DayRange;
import dev.footfall.options.internal.ShopFunnel;
import dev.footfall.schema.internal.Table;
import dev.footfall.serving.internal.store.Snapshot;
import dev.footfall.storage.internal.InputFile;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A folder as one run left it, which answers for any range from the figures that it has read. */
public final class ServedReport {
  /** A stream adds files all through one run. */
  private static final Duration TRUSTED_FOR = Duration.ofMinutes(5);

  private static final int MOST_ACCOUNTS_KEPT = 8;
  private static final int MOST_ACCOUNTS_OFFERED = 1_000;

  private final int run;
  private final AnalyzedFolder folder;
  private final ShopFunnel funnel;
  private final List<InputFile> files;
  private final FolderFacts facts;
  private final List<String> busiest;
  private final Stopwatch sinceChecked = Stopwatch.createStarted();
  private final Cache<String, AccountFigures> figures =
      CacheBuilder.newBuilder().maximumSize(MOST_ACCOUNTS_KEPT).softValues().build();

  /**
   * What a reader has asked for.
   *
   * @param allowed the accounts that the reader may see; null for all
   * @param account null for the busiest
   */
  public record Request(@Nullable Set<String> allowed, @Nullable String account, DayRange days) {}

  public ServedReport(int run, AnalyzedFolder folder, ShopFunnel funnel) throws IOException {
    this.run = run;
    this.folder = folder;
    this.funnel = funnel;
    this.files = filesOf(folder);
    this.facts = FolderFacts.of(folder);
    this.busiest = facts.accounts().busiest(Span.ALWAYS);
  }

  private static List<InputFile> filesOf(AnalyzedFolder folder) throws IOException {
    List<InputFile> files = new ArrayList<>();
    for (Table table : FolderReader.TABLES) {
      files.addAll(folder.filesOf(table));
    }
    return files;
  }

  /**
   * Whether it still holds for the folder's latest run. Now and then it lists the files again. One
   * thread may ask at a time.
   */
  public boolean isCurrent(int latestRun) throws IOException {
    if (latestRun == run && sinceChecked.elapsed().compareTo(TRUSTED_FOR) > 0) {
      if (!files.equals(filesOf(new AnalyzedFolder(folder.root())))) {
        return false;
      }
      sinceChecked.reset().start();
    }
    return latestRun == run;
  }

  /** Whether it can answer with no more reading. */
  public boolean isWarm(Request request) {
    return accountOf(request).map(name -> figures.getIfPresent(name) != null).orElse(true);
  }

  /** An account that the folder lacks gives data of none, and the page says so. */
  public ReportData answer(Request request, Snapshot snapshot) throws IOException {
    List<String> notes = new ArrayList<>(facts.notes());
    List<AccountData> accounts = new ArrayList<>();
    Optional<String> name = accountOf(request);
    if (name.isPresent()) {
      AccountFigures account = figuresOf(name.get());
      Span wanted = Span.of(request.days());
      AccountData.Extent extent = AccountData.Extent.of(facts.accounts(), account, Span.ALWAYS);
      if (extent.days().shared(wanted).isEmpty()
          && facts.accounts().eventDays(account.name, wanted).isPresent()) {
        // Only events with a wrong clock are on these days, and the reader has asked for them.
        extent = AccountData.Extent.of(facts.accounts(), account, wanted);
      }
      facts.accounts().leftOut(account.name, wanted, extent.days()).ifPresent(notes::add);
      // For days with nothing on them the page draws no panel, so any one day will do.
      Span last = new Span(extent.days().to(), extent.days().to());
      accounts.add(
          AccountData.ofRange(
              account, extent, extent.days().shared(wanted).orElse(last), snapshot));
    }
    return ReportData.of(
        facts,
        /* isServed= */ true,
        visibleTo(request).stream().limit(MOST_ACCOUNTS_OFFERED).toList(),
        accounts,
        notes,
        // The rows read are not kept apart by account.
        request.allowed() == null ? facts.quality() : null);
  }

  private List<String> visibleTo(Request request) {
    Set<String> allowed = request.allowed();
    return busiest.stream().filter(name -> allowed == null || allowed.contains(name)).toList();
  }

  private Optional<String> accountOf(Request request) {
    return visibleTo(request).stream()
        .filter(name -> request.account() == null || name.equals(request.account()))
        .findFirst();
  }

  private AccountFigures figuresOf(String account) throws IOException {
    AccountFigures known = figures.getIfPresent(account);
    return known == null ? read(account) : known;
  }

  /** One at a time, since each sorts all the account's events. */
  private synchronized AccountFigures read(String account) throws IOException {
    AccountFigures known = figures.getIfPresent(account);
    if (known == null) {
      known =
          requireNonNull(
              FolderReader.read(folder, facts.costs(), funnel, List.of(account), Span.ALWAYS)
                  .get(account));
      figures.put(account, known);
    }
    return known;
  }
}
