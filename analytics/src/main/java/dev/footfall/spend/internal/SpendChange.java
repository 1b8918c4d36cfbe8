package dev.footfall.spend.internal;

import com.google.common.collect.Sets;
import dev.footfall.folder.internal.Checkpoint;
import dev.footfall.folder.internal.Horizons;
import dev.footfall.folder.internal.Ledger;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.Signs;
import dev.footfall.source.internal.Spelling;
import dev.footfall.totals.internal.Totals;
import java.io.IOException;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The spend that a folder holds, and what a run's {@code --spend} makes of it. */
public final class SpendChange {
  private final String path;
  private final boolean keepsCase;
  private final SpendFile.Contents given;
  private final KeptSpend before;
  private final Map<String, Checkpoint.Account> accountsBefore;
  private final Set<Totals.AccountDay> changed;

  /**
   * Reads the file, if there is one.
   *
   * @param settled how far days are beyond the run's reach, so that new figures for them are let be
   */
  public SpendChange(
      String root,
      Ledger ledger,
      Horizons settled,
      @Nullable SpendFile file,
      boolean wasGiven,
      boolean keepsCase,
      Consumer<String> warn)
      throws IOException {
    String stored = ledger.spendFile();
    this.keepsCase = keepsCase;
    accountsBefore = ledger.latest().accounts();
    path = file == null ? "" : file.path();
    // A kept path may be that of one day's file, which has since been cleared away.
    given = file != null && (wasGiven || file.exists()) ? file.read(warn) : SpendFile.Contents.NONE;
    before = stored == null ? KeptSpend.NONE : KeptSpend.read(root + "/" + stored);
    KeptSpend after = before.with(path, given.spend().among(accountsBefore.keySet()));
    changed = new HashSet<>(figuresOf(before).daysChangedIn(figuresOf(after)));
    Integer firstDay = ledger.firstDay();
    changed.removeIf(day -> firstDay != null && day.day() < firstDay);
    // A stream of version 1 applied its spend, and kept no copy to compare with.
    boolean wasApplied = stored == null && ledger.flags().containsKey("spend");
    if (changed.removeIf(day -> settled.isOver(day.account(), day.day())) && !wasApplied) {
      warn.accept(
          "--spend has new figures for days that are settled, and the tables do not have them. A stream cannot go back for them.");
    }
  }

  public boolean isEmpty() {
    return changed.isEmpty();
  }

  /** The earliest day with a new figure that a state has settled. */
  public Optional<Totals.AccountDay> settledIn(Checkpoint state) {
    Horizons horizons = state.horizons();
    return changed.stream()
        .filter(day -> horizons.isOver(day.account(), day.day()))
        .min(Comparator.comparingInt(Totals.AccountDay::day));
  }

  /** For each account that the file names, a currency of its amounts. */
  public Map<String, String> currencies() {
    Map<String, String> currencies = new HashMap<>();
    for (String name : accountsOf(given.spend())) {
      given.currenciesOf(name).forEach(currency -> currencies.put(name, currency));
    }
    return currencies;
  }

  /** The latest figures, as the tables show them. */
  public Spend figuresOf(KeptSpend spend) {
    return spend.figures(keepsCase);
  }

  /** All the spend, once a run has found its accounts and their currencies. */
  public KeptSpend result(Map<String, Checkpoint.Account> accounts) {
    Spend placed = given.spend().among(accounts.keySet());
    KeptSpend after = before.with(path, placed);
    for (String name : accountsOf(placed)) {
      given.checkCurrency(name, currencyOf(name, accounts));
    }
    Spend figures = figuresOf(after);
    placed = keepsCase ? placed : placed.inLowerCase();
    for (Totals.AccountDay day : figures.days().keySet()) {
      String old = currencyOf(day.account(), accountsBefore);
      String now = currencyOf(day.account(), accounts);
      if (old != null
          && now != null
          && !Signs.agree(old, now)
          && !placed.on(day).keySet().containsAll(figures.on(day).keySet())) {
        throw new UnusableInputException(
            "The folder keeps the spend of %s in %s, which cannot be added to %s. Give --spend a file with every day's figures."
                .formatted(LocalDate.ofEpochDay(day.day()), old, now));
      }
    }
    return after;
  }

  /** A warning for each account that has spend, and is not among those with events. */
  public List<String> accountsWithoutEvents(KeptSpend spend, Set<String> known) {
    return Sets.difference(accountsOf(figuresOf(spend)), known).stream()
        .map(
            name ->
                "There is spend for the account "
                    + name
                    + ", which has no events."
                    + Spelling.hint(name, known))
        .toList();
  }

  private static Set<String> accountsOf(Spend spend) {
    return spend.days().keySet().stream()
        .map(Totals.AccountDay::account)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  private static @Nullable String currencyOf(
      String name, Map<String, Checkpoint.Account> accounts) {
    return accounts.getOrDefault(name, Checkpoint.Account.NEW).currency();
  }
}
