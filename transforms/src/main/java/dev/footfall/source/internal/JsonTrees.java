package dev.footfall.source.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.smile.SmileFactory;
import com.google.common.base.Strings;
import java.io.IOException;
import java.util.Arrays;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** Reads users' JSON and Smile as trees, with exact numbers and a bounded depth. */
public final class JsonTrees {
  private static final StreamReadConstraints LIMITS =
      StreamReadConstraints.builder().maxNestingDepth(128).build();
  private static final int MOST_PLAIN_PLACES = 40;
  private static final byte[] SMILE_HEADER = ":)\n".getBytes(UTF_8);

  public static final ObjectMapper JSON =
      exact(JsonFactory.builder().streamReadConstraints(LIMITS).build());
  public static final ObjectMapper SMILE =
      exact(SmileFactory.builder().streamReadConstraints(LIMITS).build());

  private JsonTrees() {}

  private static ObjectMapper exact(JsonFactory factory) {
    return new ObjectMapper(factory).enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);
  }

  public static boolean isSmile(byte[] start) {
    return start.length >= SMILE_HEADER.length
        && Arrays.equals(start, 0, SMILE_HEADER.length, SMILE_HEADER, 0, SMILE_HEADER.length);
  }

  /** The one value in a text, or a {@link BadRowException} that calls the text by a name. */
  public static JsonNode parse(String name, String text) {
    return parse(name, () -> JSON.createParser(text));
  }

  /** As {@link #parse(String, String)}, for Smile. */
  public static JsonNode parseSmile(String name, byte[] bytes) {
    return parse(name, () -> SMILE.createParser(bytes));
  }

  private static JsonNode parse(String name, IOSupplier<JsonParser> source) {
    try (JsonParser parser = source.get()) {
      JsonNode tree = parser.readValueAsTree();
      if (tree == null || parser.nextToken() != null) {
        throw new BadRowException(RejectReason.MALFORMED, name + " is not one JSON value");
      }
      return tree;
    } catch (IOException | NumberFormatException e) {
      throw new BadRowException(RejectReason.MALFORMED, name + " is not JSON: " + faultOf(e));
    }
  }

  /** What a parser found wrong, without its account of where. */
  public static String faultOf(Exception fault) {
    return String.valueOf(fault.getMessage())
        .replaceFirst("(?s)( \\(start marker|: (expected|was)|\n at ).*", "");
  }

  /** A value as text, and an object or array as its JSON; null if it is missing or empty. */
  public static @Nullable String text(JsonNode node) {
    if (node.isBigDecimal() && Math.abs((long) node.decimalValue().scale()) <= MOST_PLAIN_PLACES) {
      // Jackson holds 100.0 as 1E+2.
      return node.decimalValue().toPlainString();
    }
    return node.isContainerNode() ? node.toString() : Strings.emptyToNull(node.asText(""));
  }
}
