package dev.footfall.ingest.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Maps;
import dev.footfall.codec.Encoder;
import dev.footfall.folder.internal.Json;
import dev.footfall.ingest.message.internal.BadMessageException;
import dev.footfall.ingest.message.internal.Message;
import dev.footfall.ingest.message.internal.Route;
import dev.footfall.ingest.parquet.internal.Kind;
import dev.footfall.ingest.parquet.internal.Shape;
import dev.footfall.ingest.parquet.internal.Tape;
import dev.footfall.parquet.internal.ParquetSource;
import dev.footfall.source.UnusableInputException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/** The table of the messages that no lake got. */
public final class DeadLetters {
  public static final String TABLE = "dead_letters";

  static final String LAYOUT = "dead-letters-1";
  static final Shape SHAPE =
      new Shape(
          "",
          Kind.GROUP,
          List.of(
              Shape.leaf("source", Kind.STRING),
              Shape.leaf("line", Kind.LONG),
              Shape.leaf("reason", Kind.STRING),
              Shape.leaf("detail", Kind.STRING),
              Shape.leaf("tenant", Kind.STRING),
              Shape.leaf("dataset", Kind.STRING),
              Shape.leaf("schema_id", Kind.STRING),
              Shape.leaf("arrival", Kind.TIMESTAMP),
              Shape.leaf("headers", Kind.JSON),
              Shape.leaf("size", Kind.LONG),
              Shape.leaf("raw", Kind.BYTES)));

  private static final List<String> NAMES = SHAPE.children().stream().map(Shape::name).toList();

  private DeadLetters() {}

  /** Appends a row of {@link Tape}. */
  static void encode(Message message, Route route, BadMessageException fault, Encoder out) {
    text("source", message.source(), out);
    number("line", message.line(), out);
    text("reason", fault.fault().label(), out);
    text("detail", fault.getMessage(), out);
    text("tenant", route.tenant(), out);
    text("dataset", route.dataset(), out);
    text("schema_id", route.schema(), out);
    number("arrival", message.arrivalMillis(), out);
    if (!message.headers().isEmpty()) {
      text(
          "headers",
          Json.write(Maps.transformValues(message.headers(), value -> new String(value, UTF_8))),
          out);
    }
    number("size", message.size(), out);
    byte[] raw = message.bytes();
    if (raw != null) {
      Tape.field(out, NAMES.indexOf("raw"));
      out.writeBytes(raw);
    }
    out.writeByte(Tape.END);
  }

  /** Gives the messages of a file of dead letters as they first arrived. */
  public static void read(String path, IOConsumer<Message> sink) throws IOException {
    try (ParquetSource rows = new ParquetSource(path)) {
      if (!rows.names().equals(NAMES)) {
        throw new UnusableInputException(
            path + " is Parquet, and not dead letters. Give --input messages in JSON or Smile.");
      }
      while (rows.next()) {
        Map<String, byte[]> headers = new TreeMap<>();
        Json.read(requireNonNullElse(rows.text(NAMES.indexOf("headers")), "{}"), JsonNode.class)
            .properties()
            .forEach(
                header -> headers.put(header.getKey(), header.getValue().asText().getBytes(UTF_8)));
        sink.accept(
            new Message(
                String.valueOf(rows.text(NAMES.indexOf("source"))),
                rows.integer(NAMES.indexOf("line")),
                rows.bytes(NAMES.indexOf("raw")),
                rows.integer(NAMES.indexOf("size")),
                headers,
                rows.integer(NAMES.indexOf("arrival"))));
      }
    }
  }

  private static void text(String column, @Nullable String value, Encoder out) {
    if (value != null) {
      Tape.field(out, NAMES.indexOf(column));
      out.writeString(value);
    }
  }

  private static void number(String column, long value, Encoder out) {
    Tape.field(out, NAMES.indexOf(column));
    out.writeLong(value);
  }
}
