package dev.footfall.spend.internal;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.ImmutableSetMultimap;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Sets;
import dev.footfall.currency.internal.Rates;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.DecimalMark;
import dev.footfall.source.internal.Encoding;
import dev.footfall.source.internal.Signs;
import dev.footfall.storage.internal.InputFile;
import dev.footfall.storage.internal.Storage;
import dev.footfall.tabular.internal.SideTable;
import java.io.IOException;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The CSV file of {@code --spend}, or a folder of them.
 *
 * @param account in place of each row's
 * @param rates null if amounts are to stay in their own currency
 */
public record SpendFile(
    String path,
    @Nullable String account,
    String encoding,
    @Nullable DecimalMark decimalMark,
    @Nullable Rates rates)
    implements Serializable {
  private static final Pattern CSV_NAME = Pattern.compile("(?i)[^._].*\\.[ct]sv(\\.gz)?");

  /**
   * What the file holds.
   *
   * @param currencies those that its amounts name, after any conversion, by account
   */
  public record Contents(Spend spend, SetMultimap<String, String> currencies) {
    public static final Contents NONE = new Contents(Spend.NONE, ImmutableSetMultimap.of());

    public Set<String> currenciesOf(String account) {
      return Sets.union(currencies.get(account), currencies.get(Spend.UNNAMED));
    }

    /** Refuses amounts that cannot be added to each other, or to an account's own. */
    public void checkCurrency(String account, @Nullable String own) {
      Set<String> all = new TreeSet<>(currenciesOf(account));
      Optional.ofNullable(own).ifPresent(all::add);
      if (Signs.distinct(all).size() > 1) {
        throw new UnusableInputException(
            "With --spend, the account %s has amounts in %s, which cannot be added. Pass --currency and --rates to convert them."
                .formatted(account, String.join(" and ", all)));
      }
    }
  }

  public boolean exists() throws IOException {
    return !files().isEmpty();
  }

  /** A later file of a folder replaces an earlier one's figures. A bad row refuses them all. */
  public Contents read(Consumer<String> warn) throws IOException {
    Spend spend = Spend.NONE;
    SetMultimap<String, String> currencies = HashMultimap.create();
    List<String> files = files();
    for (String file : files.isEmpty() ? List.of(path) : files) {
      SpendRows rows = new SpendRows(this);
      new SideTable(
              "--spend",
              file,
              Encoding.strict(Charset.forName(encoding)),
              decimalMark,
              SpendRows.COLUMNS)
          .forEachRow("cost", warn, rows::add);
      if (rows.totals > 0) {
        warn.accept(
            "%s has rows that are totals of the others, %d in all, which are not read."
                .formatted(file, rows.totals));
      }
      spend = spend.updatedBy(new Spend(rows.days));
      currencies.putAll(rows.currencies);
    }
    return new Contents(spend, currencies);
  }

  private List<String> files() throws IOException {
    Storage storage = Storage.of(path);
    return storage.find(path).isPresent()
        ? List.of(path)
        : storage.list(path).stream()
            .filter(file -> CSV_NAME.matcher(file.name()).matches())
            .map(InputFile::path)
            .sorted()
            .toList();
  }
}
