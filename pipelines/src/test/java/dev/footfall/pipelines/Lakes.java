package dev.footfall.pipelines;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.smile.databind.SmileMapper;
import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.internal.traffic.XdmTraffic;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A tenants file, a schemas folder and the lakes of tenants 0 and 1, in a test's folder. */
final class Lakes {
  static final ObjectMapper JSON = new ObjectMapper();
  static final SmileMapper SMILE = new SmileMapper();
  static final String TENANT = XdmTraffic.tenant(0);

  /** Fields of most types, and none required. */
  static final String FIELDS =
      """
      {"xdm:id": {"type": "string"}, "xdm:timestamp": {"type": "string", "format": "date-time"},
       "xdm:volume": {"type": "integer", "minimum": -128, "maximum": 128}, "xdm:total": {"type": "integer"},
       "xdm:share": {"type": "number", "minimum": 0, "maximum": 1}, "xdm:amount": {"type": "number"},
       "xdm:born": {"type": "string", "format": "date"}, "xdm:active": {"type": "boolean"},
       "schema:latitude": {"type": "number"}, "schema:longitude": {"type": "number"},
       "xdm:labels": {"type": "object", "additionalProperties": {"type": "string"}},
       "xdm:items": {"type": "array", "items": {"properties": {"xdm:SKU": {"type": "string"}}, "required": ["xdm:SKU"]}}}""";

  final Path folder;
  private int files;

  Lakes(Path folder) throws IOException {
    this.folder = folder;
    new XdmTraffic(2, 1, 0).writeTenants(folder.resolve("tenants.json"), folder.resolve("lakes"));
    Files.createDirectories(folder.resolve("schemas"));
  }

  /** Writes the schema that {@link #message} names. */
  Lakes withFields(String properties) throws IOException {
    schema("main", "{\"$id\": \"" + XdmTraffic.SCHEMA + "\", \"properties\": " + properties + "}");
    return this;
  }

  void schema(String name, String text) throws IOException {
    Files.writeString(folder.resolve("schemas/" + name + ".json"), text);
  }

  /** A message for the dataset {@code events} of tenant 0, with a record's very text. */
  static String message(String record) {
    return XdmTraffic.envelope(TENANT, "events", JSON.createArrayNode())
        .toString()
        .replace("[]", record);
  }

  Path file(byte[] content) throws IOException {
    return Files.write(folder.resolve("input-" + ++files), content);
  }

  Path lines(List<?> messages) throws IOException {
    return file(
        messages.stream()
            .map(message -> message + "\n")
            .collect(Collectors.joining())
            .getBytes(UTF_8));
  }

  Path smile(List<? extends JsonNode> messages) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (JsonNode message : messages) {
      bytes.write(SMILE.writeValueAsBytes(message));
    }
    return file(bytes.toByteArray());
  }

  CommandResult ingest(Object input, String... flags) {
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "ingest",
                "--input=" + input,
                "--tenants=" + folder.resolve("tenants.json"),
                "--schemas=" + folder.resolve("schemas"),
                "--badOutput=" + folder.resolve("job")));
    arguments.addAll(List.of(flags));
    return CommandResult.of(arguments);
  }

  OutputFolder lake(int tenant) {
    return OutputFolder.of(folder.resolve("lakes/" + tenant));
  }

  OutputFolder job() {
    return OutputFolder.of(folder.resolve("job"));
  }

  /**
   * The rows of one of tenant 0's tables as records again, with their undeclared fields put back.
   */
  List<JsonNode> records(String dataset) throws IOException {
    List<JsonNode> records = new ArrayList<>();
    for (Map<String, Object> row :
        lake(0)
            .query(
                "SELECT to_json(t)::VARCHAR AS row FROM read_parquet('%s/*/*.parquet', union_by_name = true, hive_partitioning = false) t"
                    .formatted(lake(0).path().resolve(dataset)))) {
      ObjectNode record = (ObjectNode) JSON.readTree((String) row.get("row"));
      records.add(comparable(merge(record, record.remove("_undeclared"))));
    }
    return records;
  }

  /** Without null fields, and with one spelling for each number and time. */
  static JsonNode comparable(JsonNode value) {
    if (value.isObject()) {
      ObjectNode object = JSON.createObjectNode();
      value.properties().stream()
          .filter(field -> !field.getValue().isNull())
          .forEach(field -> object.set(field.getKey(), comparable(field.getValue())));
      return object;
    } else if (value.isArray()) {
      ArrayNode array = JSON.createArrayNode();
      value.forEach(element -> array.add(comparable(element)));
      return array;
    } else if (value.asText().matches("\\d{4}-\\d\\d-\\d\\d[T ].*")) {
      return JSON.getNodeFactory()
          .textNode(
              java.time.OffsetDateTime.parse(
                      value.asText().replace(' ', 'T').replaceFirst("[+-]\\d\\d$", "$0:00"))
                  .toInstant()
                  .toString());
    }
    return value.isNumber()
        ? JSON.getNodeFactory().numberNode(value.decimalValue().stripTrailingZeros())
        : value;
  }

  private static JsonNode merge(JsonNode row, JsonNode rest) {
    if (row instanceof ObjectNode object && rest.isObject()) {
      rest.properties()
          .forEach(
              field ->
                  object.set(field.getKey(), merge(object.path(field.getKey()), field.getValue())));
    } else if (row instanceof ArrayNode array && rest.isArray()) {
      for (int i = 0; i < rest.size(); i++) {
        array.set(i, merge(array.get(i), rest.get(i)));
      }
    } else if (!rest.isNull()) {
      return rest;
    }
    return row;
  }
}
