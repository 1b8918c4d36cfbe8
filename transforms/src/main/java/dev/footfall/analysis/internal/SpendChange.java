package dev.footfall.analysis.internal;

import dev.footfall.folder.internal.Checkpoint;
import dev.footfall.folder.internal.Horizons;
import dev.footfall.folder.internal.ResultFolder;
import dev.footfall.source.internal.Spelling;
import dev.footfall.spend.internal.Spend;
import dev.footfall.spend.internal.SpendFile;
import dev.footfall.totals.internal.Totals;
import java.io.IOException;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The spend that a folder holds, and what a run's {@code --spend} makes of it. */
final class SpendChange {
  private final SpendFile.Contents given;
  private final Spend before;
  private final Spend after;

  SpendChange(
      ResultFolder folder, @Nullable SpendFile file, boolean wasGiven, Consumer<String> warn)
      throws IOException {
    String stored = folder.ledger().spendFile();
    Set<String> accounts = folder.ledger().latest().accounts().keySet();
    // A kept path may be that of one day's file, which has since been cleared away.
    given = file != null && (wasGiven || file.exists()) ? file.read(warn) : SpendFile.Contents.NONE;
    before = stored == null ? Spend.NONE : Spend.read(folder.resolve(stored));
    after = before.updatedBy(accounts.isEmpty() ? given.spend() : given.spend().among(accounts));
  }

  boolean isEmpty() {
    return before.daysChangedIn(after).isEmpty();
  }

  /** The earliest day with a new figure that a state has settled. */
  Optional<Totals.AccountDay> settledIn(Checkpoint state) {
    Horizons horizons = state.horizons();
    return before.daysChangedIn(after).stream()
        .filter(day -> horizons.isOver(day.account(), day.day()))
        .min(Comparator.comparingInt(Totals.AccountDay::day));
  }

  /** All the spend, once a run has found its accounts and their currencies. */
  Spend result(Map<String, Checkpoint.Account> accounts, Consumer<String> warn) {
    Set<String> named = new TreeSet<>();
    given.spend().among(accounts.keySet()).days().keySet().forEach(day -> named.add(day.account()));
    for (String name : named) {
      given.checkCurrency(name, accounts.getOrDefault(name, Checkpoint.Account.NEW).currency());
      if (!accounts.containsKey(name)) {
        warn.accept(
            "--spend names the account "
                + name
                + ", which has no events."
                + Spelling.hint(name, accounts.keySet()));
      }
    }
    return after.among(accounts.keySet());
  }
}
