package dev.footfall.snowplow.internal.text;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NumericNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.ValueNode;
import java.io.IOException;
import java.math.BigDecimal;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** JSON from outside: numbers keep their digits, and nesting and exponents are bounded. */
public final class Jsons {
  public static final int DEEPEST = 100;
  private static final int WRAPPER_DEPTH = 3;
  private static final int LARGEST_EXPONENT = 1000;

  public static final ObjectMapper MAPPER = mapper(DEEPEST);
  private static final ObjectMapper WRAPPED = mapper(DEEPEST + WRAPPER_DEPTH);
  private static final ObjectMapper BAD_ROWS = mapper(2 * DEEPEST);

  private Jsons() {}

  /** Text that is not JSON, or is past a limit. The message quotes none of it. */
  public static final class NotJsonException extends Exception {
    private static final long serialVersionUID = 1;

    NotJsonException(String reason) {
      super(reason, null, false, false);
    }

    public String reason() {
      return String.valueOf(getMessage());
    }
  }

  public static JsonNode parse(String text) throws NotJsonException {
    return read(() -> MAPPER.readTree(text));
  }

  /** Parses the bytes of a file or a reply. */
  public static JsonNode parse(byte[] file) throws NotJsonException {
    return read(() -> MAPPER.readTree(file));
  }

  /** Parses a configuration file, in which a repeated key would silently undo a setting. */
  public static JsonNode parseSettings(byte[] file) throws NotJsonException {
    return read(
        () -> MAPPER.reader().with(StreamReadFeature.STRICT_DUPLICATE_DETECTION).readTree(file));
  }

  /** Parses a column of an enriched event, whose wrapper adds to the depth of its entities. */
  public static JsonNode parseWrapped(String text) throws NotJsonException {
    return read(() -> WRAPPED.readTree(text));
  }

  /** Parses one of Footfall's bad rows, which may hold JSON of the greatest depth. */
  public static JsonNode parseBadRow(String text) throws NotJsonException {
    return read(() -> BAD_ROWS.readTree(text));
  }

  public static String write(JsonNode value) {
    try {
      return Texts.changeHalves(MAPPER.writeValueAsString(value), "\\u%04x"::formatted);
    } catch (JsonProcessingException e) {
      throw new IllegalStateException(e);
    }
  }

  public static ObjectNode object() {
    return MAPPER.createObjectNode();
  }

  public static ArrayNode array() {
    return MAPPER.createArrayNode();
  }

  private static JsonNode read(IOSupplier<JsonNode> parser) throws NotJsonException {
    try {
      JsonNode value = parser.get();
      if (value.isMissingNode()) {
        throw new NotJsonException("invalid JSON: it is empty");
      }
      return value;
    } catch (JsonProcessingException e) {
      JsonLocation at = e.getLocation();
      throw new NotJsonException(
          at == null
              ? "invalid JSON: " + e.getOriginalMessage()
              : "invalid JSON at line "
                  + at.getLineNr()
                  + ", column "
                  + at.getColumnNr()
                  + hint(e.getOriginalMessage()));
    } catch (IOException e) {
      throw new NotJsonException("invalid JSON: it is not Unicode text");
    } catch (NumberFormatException e) {
      throw new NotJsonException("invalid JSON: a number's exponent is out of range");
    }
  }

  /** The faults that are hard to see at their place. Jackson's own words quote the text. */
  private static String hint(String fault) {
    if (fault.startsWith("Duplicate field")) {
      return ": a key is repeated";
    }
    return fault.startsWith("Invalid UTF-8") ? ": it is not UTF-8" : "";
  }

  private static ObjectMapper mapper(int depth) {
    JsonFactory factory =
        JsonFactory.builder()
            .streamReadConstraints(
                StreamReadConstraints.builder()
                    .maxNestingDepth(depth)
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
            .build();
    return JsonMapper.builder(factory)
        .nodeFactory(new BoundedNumbers())
        .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
        .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
        .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
        .build();
  }

  /** Arithmetic on 1e999999999, as a schema's multipleOf asks for, would never end. */
  private static final class BoundedNumbers extends JsonNodeFactory {
    private static final long serialVersionUID = 1;

    @Override
    public ValueNode numberNode(@Nullable BigDecimal value) {
      if (value != null && Math.abs((long) value.scale()) > LARGEST_EXPONENT) {
        throw new NumberFormatException();
      }
      return super.numberNode(value);
    }

    /** Jackson comes here with a number past a double's range, and would write it as Infinity. */
    @Override
    public NumericNode numberNode(double value) {
      if (!Double.isFinite(value)) {
        throw new NumberFormatException();
      }
      return super.numberNode(value);
    }
  }
}
