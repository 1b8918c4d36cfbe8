package dev.footfall.ingest.message.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.google.common.primitives.Bytes;
import dev.footfall.ingest.schema.internal.TableSchema;
import java.io.IOException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Makes a message into a row: finds its record, its route and its schema. For one thread. */
public final class MessageReader {
  private static final byte[] RECORD_NAME = "xdmEntity".getBytes(UTF_8);

  private final Syntax syntax;
  private final RowEncoder rows = new RowEncoder();
  private Route route = new Route();
  private boolean hasRecord;

  public MessageReader(Syntax syntax) {
    this.syntax = syntax;
  }

  /** What is known of the last message's route, even if it was bad. */
  public Route route() {
    return route;
  }

  /** Has the last good message's row. */
  public RowEncoder rows() {
    return rows;
  }

  /** Gives the schema of a good message, and throws {@link BadMessageException} for any other. */
  public TableSchema read(Message message, Router router) {
    route = new Route();
    route.readHeaders(message.headers());
    byte[] bytes = message.bytes();
    if (bytes == null || bytes.length == 0) {
      throw Fault.MALFORMED.because(bytes == null ? "the record is null" : "the record is empty");
    } else if (message.size() > Message.LONGEST) {
      throw Fault.TOO_LARGE.because(
          String.format(Locale.ROOT, "it has %,d bytes, past the limit of 8 MiB", message.size()));
    }
    try {
      return read(bytes, router);
    } catch (StreamConstraintsException e) {
      throw e.getOriginalMessage().contains("nesting")
          ? Fault.TOO_DEEP.because("it nests past the limit of " + Syntax.DEEPEST + " levels")
          : Fault.OUT_OF_RANGE.because("a number is past the limit of 1,000 digits");
    } catch (IOException
        | IndexOutOfBoundsException
        | IllegalArgumentException
        | IllegalStateException
        | ArithmeticException e) {
      // Smile's parser trusts some of the lengths that it reads.
      String why =
          e instanceof JacksonException refusal ? refusal.getOriginalMessage() : e.getMessage();
      throw Fault.MALFORMED.because(
          "it is not valid "
              + (syntax.isSmile(bytes) ? "Smile: " : "JSON: ")
              + String.valueOf(why).lines().findFirst().orElse(""));
    }
  }

  private TableSchema read(byte[] bytes, Router router) throws IOException {
    boolean mayBeBare = route.tenant() != null || route.dataset() != null;
    TableSchema schema = readEnvelope(bytes, router, mayBeBare, /* routed= */ false);
    if (schema != null) {
      return schema;
    } else if (hasRecord) {
      // The record came before a part of its route.
      return requireNonNull(readEnvelope(bytes, router, mayBeBare, /* routed= */ true));
    } else if (!mayBeBare) {
      throw Fault.MALFORMED.because(
          "it has no body.xdmEntity. A record with no envelope needs the Kafka headers imsOrgId, datasetId and schemaId");
    }
    schema = router.schemaOf(route);
    try (JsonParser json = syntax.open(bytes)) {
      json.nextToken();
      rows.encode(json, schema);
      checkEnded(json);
    }
    return schema;
  }

  /** Gives null, and makes no row, if there is no record or its route is not yet known. */
  private @Nullable TableSchema readEnvelope(
      byte[] bytes, Router router, boolean mayBeBare, boolean routed) throws IOException {
    hasRecord = false;
    TableSchema schema = null;
    try (JsonParser json = syntax.open(bytes)) {
      if (json.nextToken() != JsonToken.START_OBJECT) {
        json.skipChildren();
        throw Fault.MALFORMED.because("it is not an object");
      }
      String name = json.nextFieldName();
      // Searching the bytes spares a bare record a second parse.
      if (mayBeBare
          && !"header".equals(name)
          && !"body".equals(name)
          && Bytes.indexOf(bytes, RECORD_NAME) < 0) {
        return null;
      }
      for (; name != null; name = json.nextFieldName()) {
        json.nextToken();
        if (name.equals("header")) {
          route.readEnvelope(json);
        } else if (name.equals("body")) {
          TableSchema found = readBody(json, router, routed);
          schema = found == null ? schema : found;
        } else {
          json.skipChildren();
        }
      }
      checkEnded(json);
    }
    return schema;
  }

  private @Nullable TableSchema readBody(JsonParser json, Router router, boolean routed)
      throws IOException {
    TableSchema schema = null;
    for (String name = Route.firstField(json); name != null; name = json.nextFieldName()) {
      json.nextToken();
      if (name.equals("xdmMeta")) {
        route.readEnvelope(json);
      } else if (name.equals("xdmEntity")) {
        if (hasRecord) {
          throw Fault.MALFORMED.because("body.xdmEntity is given twice");
        }
        hasRecord = true;
        if (routed || route.isComplete()) {
          schema = router.schemaOf(route);
          rows.encode(json, schema);
        }
      }
      json.skipChildren();
    }
    return schema;
  }

  private static void checkEnded(JsonParser json) throws IOException {
    if (json.currentToken() != JsonToken.END_OBJECT) {
      throw Fault.MALFORMED.because("it ends too soon");
    } else if (json.nextToken() != null) {
      throw Fault.MALFORMED.because("there is more after its end");
    }
  }
}
