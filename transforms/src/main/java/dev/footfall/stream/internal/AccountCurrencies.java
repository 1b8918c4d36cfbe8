package dev.footfall.stream.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.footfall.event.Event;
import dev.footfall.folder.internal.Json;
import dev.footfall.source.internal.BadRowException;
import dev.footfall.source.internal.RejectReason;
import dev.footfall.source.internal.Signs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * Keeps currencies from being added. A batch would refuse to run; a stream must go on, so the first
 * currency that any worker meets becomes the account's, by a file that only one can create.
 */
final class AccountCurrencies {
  private final StreamFolder folder;
  private final Map<String, String> known = new HashMap<>();

  private record Claim(int version, String account, String currency) {
    static final int VERSION = 1;
  }

  AccountCurrencies(StreamFolder folder) {
    this.folder = folder;
  }

  /** Throws {@link BadRowException} for an amount in another currency than its account's. */
  void check(Event event) {
    String currency = event.currency();
    if (currency != null && (event.revenue() != null || event.cost() != null)) {
      String own = known.computeIfAbsent(event.account(), account -> claim(account, currency));
      if (Signs.isSign(own) && !Signs.isSign(currency) && Signs.agree(own, currency)) {
        // Of the currencies that share the sign, only the first may follow it.
        own = known.computeIfAbsent(event.account() + '\0', key -> claim(key, currency));
      }
      if (!Signs.agree(own, currency)) {
        throw new BadRowException(
            RejectReason.CURRENCY,
            "the amount is in "
                + currency
                + " and the account's are in "
                + own
                + "; --currency and --rates convert them");
      }
    }
  }

  /** The account's currency, which becomes this one if it has none. */
  String claim(String account, String currency) {
    String path = "_state/currencies/" + DigestUtils.md5Hex(account) + ".json";
    try {
      folder
          .storage()
          .createIfAbsent(
              folder.resolve(path),
              Json.write(new Claim(Claim.VERSION, account, currency)).getBytes(UTF_8));
      return folder.read(path, Claim.class, Claim.VERSION).orElseThrow().currency();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
