package dev.footfall.pipelines;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Splitter;
import com.google.common.collect.Streams;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.jspecify.annotations.Nullable;

/**
 * Writes the JSON lines of a GA4 export as BigQuery writes Avro, with nullable fields as unions.
 */
final class Ga4Avro {
  private static final Schema ROW =
      record("Root", "event_timestamp:long event_name user_id user_pseudo_id stream_id")
          .name("event_params")
          .type()
          .array()
          .items(
              record("Parameter", "key")
                  .name("value")
                  .type()
                  .optional()
                  .type(
                      record(
                              "Value",
                              "string_value int_value:long float_value:double double_value:double")
                          .endRecord())
                  .endRecord())
          .noDefault()
          .name("device")
          .type()
          .optional()
          .type(record("Device", "category").endRecord())
          .name("geo")
          .type()
          .optional()
          .type(record("Geo", "country").endRecord())
          .name("ecommerce")
          .type()
          .optional()
          .type(
              record("Ecommerce", "transaction_id purchase_revenue:double refund_value:double")
                  .endRecord())
          .name("items")
          .type()
          .array()
          .items(
              record(
                      "Item",
                      "item_id item_name price:double quantity:long item_revenue:double item_refund:double")
                  .endRecord())
          .noDefault()
          .endRecord();

  private Ga4Avro() {}

  static Path write(Path json, Path avro) throws IOException {
    ObjectMapper mapper = new ObjectMapper();
    try (DataFileWriter<Object> out = new DataFileWriter<>(new GenericDatumWriter<>(ROW))) {
      out.setCodec(CodecFactory.snappyCodec()).create(ROW, avro.toFile());
      for (String line : Files.readAllLines(json)) {
        out.append(valueOf(mapper.readTree(line), ROW));
      }
    }
    return avro;
  }

  private static SchemaBuilder.FieldAssembler<Schema> record(String name, String fields) {
    SchemaBuilder.FieldAssembler<Schema> record = SchemaBuilder.record(name).fields();
    for (String field : Splitter.on(' ').split(fields)) {
      List<String> parts = Splitter.on(':').splitToList(field + ":string");
      record
          .name(parts.get(0))
          .type()
          .optional()
          .type(Schema.create(Schema.Type.valueOf(parts.get(1).toUpperCase(Locale.ROOT))));
    }
    return record;
  }

  private static @Nullable Object valueOf(JsonNode node, Schema schema) {
    return switch (schema.getType()) {
      case UNION ->
          node.isNull() || node.isMissingNode() ? null : valueOf(node, schema.getTypes().get(1));
      case ARRAY ->
          Streams.stream(node).map(item -> valueOf(item, schema.getElementType())).toList();
      case RECORD -> {
        GenericData.Record record = new GenericData.Record(schema);
        schema
            .getFields()
            .forEach(
                field -> record.put(field.pos(), valueOf(node.path(field.name()), field.schema())));
        yield record;
      }
      case LONG -> node.asLong();
      case DOUBLE -> node.asDouble();
      default -> node.asText();
    };
  }
}
