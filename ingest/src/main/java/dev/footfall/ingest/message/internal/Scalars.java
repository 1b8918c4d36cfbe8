package dev.footfall.ingest.message.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.math.BigDecimal;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Reads a parser's current value, so that JSON and Smile give the same. */
final class Scalars {
  /** A decimal of no more characters, and no exponent, comes back from a double unchanged. */
  private static final int EXACT_IN_A_DOUBLE = 16;

  private Scalars() {}

  /** Half of a surrogate pair, which JSON can spell, has no UTF-8. */
  static byte[] utf8(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))
          && !Character.isSupplementaryCodePoint(text.codePointAt(i++))) {
        throw Fault.MALFORMED.because("a text has half of a surrogate pair, which is not Unicode");
      }
    }
    return text.getBytes(UTF_8);
  }

  static double real(JsonParser json) throws IOException {
    return switch (json.getNumberType()) {
      // Asked for an integer as a double, Jackson 2.15 may give an earlier number that was not
      // read.
      case INT, LONG -> (double) json.getLongValue();
      case DOUBLE -> json.getDoubleValue();
      // Smile's short float stands for the decimal that it prints as.
      case FLOAT, BIG_INTEGER, BIG_DECIMAL -> Double.parseDouble(json.getText());
    };
  }

  /** The value of a number that is not written as an integer; null if it is not finite. */
  static @Nullable BigDecimal decimal(JsonParser json) throws IOException {
    try {
      return new BigDecimal(json.getText());
    } catch (NumberFormatException e) {
      return null;
    }
  }

  /**
   * Copies a whole value. A number keeps all of its digits, and loses the way that it was spelled.
   */
  static void copy(JsonParser json, JsonGenerator out) throws IOException {
    int depth = 0;
    for (JsonToken token = json.currentToken(); ; token = json.nextToken()) {
      if (token == null) {
        throw Fault.MALFORMED.because("it ends too soon");
      } else if (token == JsonToken.VALUE_NUMBER_FLOAT) {
        copyFraction(json, out);
      } else {
        out.copyCurrentEvent(json);
      }
      depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
      if (depth == 0) {
        return;
      }
    }
  }

  private static void copyFraction(JsonParser json, JsonGenerator out) throws IOException {
    String text = json.getText();
    if (text.length() <= EXACT_IN_A_DOUBLE && !StringUtils.containsAny(text, 'e', 'E', 'N', 'I')) {
      out.writeNumber(Double.parseDouble(text));
      return;
    }
    BigDecimal exact = decimal(json);
    if (exact == null) {
      throw Fault.OUT_OF_RANGE.because(Fault.quote(text) + " is not a number that JSON can hold");
    }
    double near = Double.parseDouble(text);
    if (Double.isFinite(near) && BigDecimal.valueOf(near).compareTo(exact) == 0) {
      out.writeNumber(near);
    } else {
      out.writeNumber(exact.stripTrailingZeros());
    }
  }
}
