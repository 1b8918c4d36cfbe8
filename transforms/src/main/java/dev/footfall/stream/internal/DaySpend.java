package dev.footfall.stream.internal;

import dev.footfall.spend.internal.Spend;
import dev.footfall.spend.internal.SpendFile;
import dev.footfall.totals.internal.Totals;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads {@code --spend} afresh whenever a stream is about to write some days. */
final class DaySpend {
  private DaySpend() {}

  static Spend of(StreamJob job, List<Totals.AccountDay> days) throws IOException {
    SpendFile file = job.analysis().spend();
    if (file == null || days.isEmpty()) {
      return Spend.NONE;
    }
    SpendFile.Contents contents = file.read(warning -> {});
    Set<String> accounts =
        days.stream().map(Totals.AccountDay::account).collect(Collectors.toSet());
    AccountCurrencies currencies = new AccountCurrencies(job.folder());
    for (String account : accounts) {
      for (String currency : contents.currenciesOf(account)) {
        contents.checkCurrency(account, currencies.claim(account, currency));
      }
    }
    return contents.spend().among(accounts);
  }
}
