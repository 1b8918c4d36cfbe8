package dev.footfall.analysis.internal;

import com.google.common.collect.Sets;
import dev.footfall.folder.internal.Checkpoint;
import dev.footfall.folder.internal.Horizons;
import dev.footfall.folder.internal.ResultFolder;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.Spelling;
import dev.footfall.spend.internal.KeptSpend;
import dev.footfall.spend.internal.Spend;
import dev.footfall.spend.internal.SpendFile;
import dev.footfall.totals.internal.Totals;
import java.io.IOException;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The spend that a folder holds, and what a run's {@code --spend} makes of it. */
final class SpendChange {
  private final String path;
  private final boolean keepsCase;
  private final SpendFile.Contents given;
  private final KeptSpend before;
  private final Map<String, Checkpoint.Account> accountsBefore;
  private final Set<Totals.AccountDay> changed;

  SpendChange(
      ResultFolder folder, @Nullable SpendFile file, boolean wasGiven, Consumer<String> warn)
      throws IOException {
    String stored = folder.ledger().spendFile();
    accountsBefore = folder.ledger().latest().accounts();
    keepsCase = file != null && file.keepsCase();
    path = file == null ? "" : file.path();
    // A kept path may be that of one day's file, which has since been cleared away.
    given = file != null && (wasGiven || file.exists()) ? file.read(warn) : SpendFile.Contents.NONE;
    before = stored == null ? KeptSpend.NONE : KeptSpend.read(folder.resolve(stored));
    KeptSpend after = before.with(path, given.spend().among(accountsBefore.keySet()));
    changed = Set.copyOf(before.figures(keepsCase).daysChangedIn(after.figures(keepsCase)));
  }

  boolean isEmpty() {
    return changed.isEmpty();
  }

  /** The earliest day with a new figure that a state has settled. */
  Optional<Totals.AccountDay> settledIn(Checkpoint state) {
    Horizons horizons = state.horizons();
    return changed.stream()
        .filter(day -> horizons.isOver(day.account(), day.day()))
        .min(Comparator.comparingInt(Totals.AccountDay::day));
  }

  /** All the spend, once a run has found its accounts and their currencies. */
  KeptSpend result(Map<String, Checkpoint.Account> accounts, Consumer<String> warn) {
    Spend placed = given.spend().among(accounts.keySet());
    KeptSpend after = before.with(path, placed);
    for (String name : accountsOf(placed)) {
      given.checkCurrency(name, currencyOf(name, accounts));
    }
    Spend figures = after.figures(keepsCase);
    placed = keepsCase ? placed : placed.inLowerCase();
    for (String name : Sets.difference(accountsOf(figures), accounts.keySet())) {
      warn.accept(
          "There is spend for the account "
              + name
              + ", which has no events."
              + Spelling.hint(name, accounts.keySet()));
    }
    for (Totals.AccountDay day : figures.days().keySet()) {
      String old = currencyOf(day.account(), accountsBefore);
      String now = currencyOf(day.account(), accounts);
      if (old != null
          && now != null
          && !old.equals(now)
          && !placed.on(day).keySet().containsAll(figures.on(day).keySet())) {
        throw new UnusableInputException(
            "The folder keeps the spend of %s in %s, which cannot be added to %s. Give --spend a file with every day's figures."
                .formatted(LocalDate.ofEpochDay(day.day()), old, now));
      }
    }
    return after;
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
