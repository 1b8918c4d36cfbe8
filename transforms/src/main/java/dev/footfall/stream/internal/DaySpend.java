package dev.footfall.stream.internal;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.footfall.source.UnusableInputException;
import dev.footfall.spend.internal.Spend;
import dev.footfall.spend.internal.SpendFile;
import dev.footfall.totals.internal.Totals;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads {@code --spend} afresh whenever a stream is about to write some days. */
public final class DaySpend {
  private DaySpend() {}

  /** A stream never knows all its accounts, so it cannot tell whose a row with none is. */
  @CanIgnoreReturnValue
  public static SpendFile.Contents read(SpendFile file) throws IOException {
    SpendFile.Contents contents = file.read(warning -> {});
    if (!contents.spend().isAllNamed()) {
      throw new UnusableInputException(
          "In a stream, every row of --spend needs its account. Add a column named account, or pass --account.");
    }
    return contents;
  }

  static Spend of(StreamJob job, List<Totals.AccountDay> days) throws IOException {
    SpendFile file = job.analysis().spend();
    if (file == null || days.isEmpty()) {
      return Spend.NONE;
    }
    SpendFile.Contents contents = read(file);
    Set<String> accounts =
        days.stream().map(Totals.AccountDay::account).collect(Collectors.toSet());
    AccountCurrencies currencies = new AccountCurrencies(job.folder());
    for (String account : accounts) {
      for (String currency : contents.currenciesOf(account)) {
        contents.checkCurrency(account, currencies.claim(account, currency));
      }
    }
    return file.keepsCase() ? contents.spend() : contents.spend().inLowerCase();
  }
}
