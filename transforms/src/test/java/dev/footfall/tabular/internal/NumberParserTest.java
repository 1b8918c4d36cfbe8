package dev.footfall.tabular.internal;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.comparesEqualTo;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.notNullValue;
import static org.hamcrest.Matchers.nullValue;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.base.Strings;
import dev.footfall.source.internal.BadRowException;
import dev.footfall.source.internal.RejectReason;
import java.math.BigDecimal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NumberParserTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          12          |      | 12
          -.5         |      | -0.5
          +1.5E-3     |      | 0.0015
          12,5        |      | 12.5
          0,125       |      | 0.125
          1.234       |      | 1.234
          1.234       | 2,5  | 1234
          1,234       | 2,5  | 1.234
          1,234       | 2.5  | 1234
          1,234,567   |      | 1234567
          1.234.567   |      | 1234567
          1.234,5     |      | 1234.5
          1 234,5     |      | 1234.5
          1'234.5     |      | 1234.5
          12,34,567.5 |      | 1234567.5
          ($1,234.50) |      | -1234.5
          $(3)        |      | -3
          −3          |      | -3
          3-          |      | -3
          -3,50 €     |      | -3.5
          USD 3       |      | 3
          １２        |      | 12
          """)
  void reads(String text, String elsewhere, BigDecimal expected) {
    NumberParser numbers = new NumberParser();
    numbers.learn(Strings.nullToEmpty(elsewhere));
    assertThat(numbers.parse("n", text), comparesEqualTo(expected));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1,2,3",
        "1.2.3",
        "1 2",
        "--1",
        "(1",
        "-(1)",
        "5%",
        "3 PCS",
        "about 3",
        "#DIV/0!",
        "1e999999999",
        ".",
        "-"
      })
  void rejects(String text) {
    BadRowException e =
        assertThrows(BadRowException.class, () -> new NumberParser().parse("n", text));
    assertThat(e.reason(), is(RejectReason.BAD_NUMBER));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "NULL", "n/a", "N/A", "NaN"})
  void someWordsAreNoValue(String text) {
    assertThat(new NumberParser().parse("n", text), nullValue());
  }

  @Test
  void aLoneCommaBeforeThreeDigitsStaysInDoubt() {
    NumberParser numbers = new NumberParser();
    assertThat(numbers.parse("n", "1,234"), notNullValue());
    assertThat(
        assertThrows(BadRowException.class, numbers::checkSettled).reason(),
        is(RejectReason.BAD_NUMBER));
  }
}
