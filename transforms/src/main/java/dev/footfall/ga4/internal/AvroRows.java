package dev.footfall.ga4.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.Text;
import dev.footfall.source.internal.TextCheck;
import dev.footfall.tabular.internal.JsonMessages;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.util.List;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.util.Utf8;
import org.jspecify.annotations.Nullable;

/** Reads an export in Avro, and gives each record as the JSON of the same row. */
final class AvroRows {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  private AvroRows() {}

  static void read(String path, InputStream in, TextCheck check, JsonMessages.Parser parser) {
    try (DataFileStream<Object> records = new DataFileStream<>(in, new GenericDatumReader<>())) {
      for (long number = 1; records.hasNext(); number++) {
        JsonMessages.Value row = new JsonMessages.Value(number, toJson(records.next()));
        parser.parse(() -> row.checked(check), row);
      }
      // Avro takes a cut block for the end, but still counts on its records when asked again.
      if (records.hasNext()) {
        throw new EOFException();
      }
    } catch (IOException | AvroRuntimeException e) {
      throw new UnusableInputException(
          path + " is damaged, cut short or not Avro. Fetch or export it again.", e);
    }
  }

  private static JsonNode toJson(@Nullable Object value) {
    if (value instanceof GenericRecord record) {
      ObjectNode object = NODES.objectNode();
      for (Schema.Field field : record.getSchema().getFields()) {
        Object part = record.get(field.pos());
        if (part != null) {
          object.set(field.name(), toJson(part));
        }
      }
      return object;
    } else if (value instanceof List<?> list) {
      ArrayNode array = NODES.arrayNode();
      list.forEach(element -> array.add(toJson(element)));
      return array;
    } else if (value instanceof Utf8 text) {
      return NODES.textNode(Text.of(text.getBytes(), 0, text.getByteLength(), UTF_8));
    } else if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
      return NODES.numberNode(new BigDecimal(number.toString()).stripTrailingZeros());
    }
    return value == null ? NODES.nullNode() : NODES.textNode(value.toString());
  }
}
