package dev.footfall.folder.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.footfall.event.Event;
import dev.footfall.source.internal.BadRowException;
import dev.footfall.source.internal.RejectReason;
import dev.footfall.source.internal.Signs;
import dev.footfall.storage.internal.InputFile;
import dev.footfall.storage.internal.Storage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.lang3.StringUtils;

/**
 * Keeps a stream from adding currencies. A batch would refuse to run; a stream must go on, so the
 * first currency that any worker meets becomes the account's, by a file that only one can create.
 */
public final class CurrencyClaims {
  private static final String FOLDER = "_state/currencies";

  private final String root;
  private final Map<String, Checkpoint.Account> accounts;
  private final Map<String, String> known = new HashMap<>();

  private record Claim(int version, String account, String currency) {
    static final int VERSION = 1;
  }

  /** For a folder, whose accounts may have their currencies from earlier runs. */
  public CurrencyClaims(String root, Map<String, Checkpoint.Account> accounts) {
    this.root = root;
    this.accounts = accounts;
    accounts.forEach(
        (name, account) ->
            Optional.ofNullable(account.currency()).ifPresent(own -> known.put(name, own)));
  }

  /** Throws {@link BadRowException} for an amount in another currency than its account's. */
  public void check(Event event) {
    String currency = event.currency();
    if (currency != null && (event.revenue() != null || event.cost() != null)) {
      String own = claim(event.account(), currency);
      if (!Signs.agree(own, currency)) {
        throw new BadRowException(
            RejectReason.CURRENCY,
            "the amount is in %s and the account's are in %s; --currency and --rates convert them"
                .formatted(currency, own));
      }
    }
  }

  /** The account's currency, which becomes this one if it has none. */
  @CanIgnoreReturnValue
  public String claim(String account, String currency) {
    String own = known.computeIfAbsent(account, key -> store(key, currency));
    if (Signs.isSign(own) && !Signs.isSign(currency) && Signs.agree(own, currency)) {
      // Of the currencies that share the sign, only the first may follow it.
      return known.computeIfAbsent(account + '\0', key -> store(key, currency));
    }
    return own;
  }

  /** The accounts, with the currencies that any worker has claimed for them. */
  public Map<String, Checkpoint.Account> accounts() throws IOException {
    Map<String, Checkpoint.Account> all = new TreeMap<>(accounts);
    for (InputFile file : Storage.of(root).list(root + "/" + FOLDER)) {
      if (file.name().endsWith(".json")) {
        Claim claim = read(file.path());
        String name = StringUtils.substringBefore(claim.account(), '\0');
        Checkpoint.Account old = all.getOrDefault(name, Checkpoint.Account.NEW);
        if (old.currency() == null || Signs.isSign(old.currency())) {
          String currency = claim.currency().toUpperCase(Locale.ROOT);
          all.put(
              name,
              new Checkpoint.Account(old.horizon(), old.lastDay(), currency, old.uncounted()));
        }
      }
    }
    return all;
  }

  private String store(String key, String currency) {
    String path = root + "/" + FOLDER + "/" + DigestUtils.md5Hex(key) + ".json";
    try {
      Storage.of(path)
          .createIfAbsent(
              path, Json.write(new Claim(Claim.VERSION, key, currency)).getBytes(UTF_8));
      return read(path).currency();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Claim read(String path) throws IOException {
    return Json.MAPPER.treeToValue(CommitFiles.readVersioned(path, Claim.VERSION), Claim.class);
  }
}
