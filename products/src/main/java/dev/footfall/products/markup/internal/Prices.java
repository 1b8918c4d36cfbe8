package dev.footfall.products.markup.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import dev.footfall.event.internal.Decimals;
import dev.footfall.products.web.internal.FetchFailure;
import dev.footfall.source.internal.BadRowException;
import dev.footfall.tabular.internal.NumberParser;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Reads prices as shops write them. One that could be read in two ways is refused. */
final class Prices {
  private static final int LONGEST = 64;
  private static final Pattern PARTS =
      Pattern.compile(
          "(\\p{L}+\\.|[^\\d.,]*?) ?([.,]?\\d(?:[\\d.,'’ ]*\\d)?)(?:[.,][-–—]+)? ?(\\D*)");

  /**
   * Currencies whose countries all write a decimal point, so that {@code 1,299} has one reading.
   */
  private static final Set<String> WITH_POINT =
      Set.of("USD", "GBP", "AUD", "NZD", "INR", "CNY", "HKD", "SGD");

  /** Signs that stand for one currency. */
  private static final ImmutableMap<String, String> SIGNS =
      ImmutableMap.copyOf(
          Splitter.on(' ')
              .withKeyValueSeparator('=')
              .split(
                  "€=EUR £=GBP ₹=INR ₽=RUB ₩=KRW ₺=TRY ₴=UAH ₪=ILS ₫=VND ฿=THB ₱=PHP 円=JPY ZŁ=PLN KČ=CZK FT=HUF "
                      + "РУБ=RUB US$=USD CA$=CAD AU$=AUD A$=AUD NZ$=NZD HK$=HKD S$=SGD R$=BRL MX$=MXN"));

  /** Signs that several currencies share. */
  private static final Pattern SHARED_SIGN =
      Pattern.compile("|[A-Z]{0,2}\\p{Sc}|KR|RS|RP|RM|R|FR|LEI|TL|元");

  private Prices() {}

  /**
   * A price and its currency.
   *
   * @param isNumber whether the text is a JSON number, whose point can only be a decimal one
   * @param declared the currency that the markup names apart from the price
   */
  static Offer read(String text, boolean isNumber, @Nullable String declared) throws FetchFailure {
    String currency = declared(declared);
    if (isNumber) {
      return new Offer(checked(Decimals.parse(text), text), currency, null);
    }
    Matcher parts = PARTS.matcher(text.length() > LONGEST ? "" : tidy(text));
    if (!parts.matches()) {
      throw refusal(text, "is not one number");
    }
    for (String sign : List.of(parts.group(1), parts.group(3))) {
      String signed = currencyOf(sign);
      if (signed == null && !SHARED_SIGN.matcher(bare(sign)).matches()) {
        throw refusal(text, "has more than a number and a currency");
      } else if (signed != null && currency != null && !signed.equals(currency)) {
        throw refusal(text, "is not in " + currency + ", which the page names");
      }
      currency = currency != null ? currency : signed;
    }
    if (text.contains("$") && hasAnotherSignThanDollar(currency)) {
      throw refusal(text, "is not in " + currency + ", which the page names");
    }
    return new Offer(checked(amount(parts.group(2), currency, text), text), currency, null);
  }

  /** The code of the currency that markup names; null if it is none. */
  static @Nullable String declared(@Nullable String text) {
    return text == null ? null : currencyOf(tidy(text));
  }

  private static boolean hasAnotherSignThanDollar(@Nullable String currency) {
    return SIGNS.entrySet().stream()
        .anyMatch(sign -> sign.getValue().equals(currency) && !sign.getKey().contains("$"));
  }

  private static @Nullable BigDecimal amount(String digits, @Nullable String currency, String text)
      throws FetchFailure {
    try {
      BigDecimal withPoint = reading(digits, "0.5");
      BigDecimal withComma = reading(digits, "0,5");
      int decimals =
          currency == null ? -1 : Currency.getInstance(currency).getDefaultFractionDigits();
      if (withPoint.compareTo(withComma) == 0
          || (currency != null && WITH_POINT.contains(currency))) {
        return withPoint;
      } else if (decimals == 0 && !digits.endsWith(".000")) {
        return withPoint.max(withComma);
      } else if (decimals == 3 && digits.contains(".")) {
        return withPoint;
      }
      throw refusal(
          text, "could be " + withPoint.toPlainString() + " or " + withComma.toPlainString());
    } catch (BadRowException e) {
      return null;
    }
  }

  /** The digits as they would be read among numbers like an example. */
  private static BigDecimal reading(String digits, String example) {
    NumberParser parser = new NumberParser();
    parser.learn(example);
    return requireNonNull(parser.parse("price", digits));
  }

  private static BigDecimal checked(@Nullable BigDecimal price, String text) throws FetchFailure {
    if (price == null || price.signum() < 0 || !Decimals.fits(price)) {
      throw refusal(text, "is not a number from 0 with up to 12 whole digits");
    }
    return Decimals.round(price);
  }

  private static @Nullable String currencyOf(String sign) {
    try {
      return Currency.getInstance(SIGNS.getOrDefault(bare(sign), bare(sign))).getCurrencyCode();
    } catch (IllegalArgumentException unknown) {
      return null;
    }
  }

  private static String bare(String sign) {
    return CharMatcher.anyOf(". *").trimTrailingFrom(sign).toUpperCase(Locale.ROOT);
  }

  private static String tidy(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFKC).strip();
  }

  private static FetchFailure refusal(String text, String fault) {
    return new FetchFailure(
        FetchFailure.Reason.BAD_PRICE,
        "the price \"" + StringUtils.abbreviate(text, LONGEST) + "\" " + fault);
  }
}
