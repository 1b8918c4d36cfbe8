package dev.footfall.products.markup.internal;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.footfall.products.web.internal.FetchFailure;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PricesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          1.299,00 €   |     | 1299 EUR
          $1,299.00    |     | 1299 null
          $1,299.00    | cad | 1299 CAD
          1 299,5 zł   |     | 1299.5 PLN
          CHF 1'299.–  |     | 1299 CHF
          12,-         | NOK | 12 NOK
          Rs. 1,29,999 | INR | 129999 INR
          £1,299       |     | 1299 GBP
          ¥1,299       | JPY | 1299 JPY
          1.299        | KWD | 1.299 KWD
          19.9900      | EUR | 19.99 EUR
          0.125        | EUR | 0.125 EUR
          $.99         | USD | 0.99 USD
          0            | EUR | 0 EUR
          """)
  void reads(String text, String declared, String expected) throws FetchFailure {
    Offer offer = Prices.read(text, false, declared);
    assertThat(
        offer.price().stripTrailingZeros().toPlainString() + " " + offer.currency(), is(expected));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1.299         | EUR
          1,299         |
          1.299 €       |
          5 €           | USD
          $5            | EUR
          $5 - $10      | USD
          Was 20 now 10 | USD
          19 99         | EUR
          20% off       | USD
          1.2k          | USD
          -5            | USD
          1.2.3         | USD
          Call us       | USD
          1e999999999   | USD
          9999999999999 | USD
          """)
  void refuses(String text, String declared) {
    assertThat(
        assertThrows(FetchFailure.class, () -> Prices.read(text, false, declared)).reason(),
        is(FetchFailure.Reason.BAD_PRICE));
  }
}
