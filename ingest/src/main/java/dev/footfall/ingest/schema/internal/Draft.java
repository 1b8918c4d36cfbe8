package dev.footfall.ingest.schema.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.footfall.ingest.parquet.internal.Kind;
import dev.footfall.xdm.internal.XdmNames;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** All that the parts of a schema say of one field, as they are put together. */
final class Draft {
  final String path;

  /** By their plain names. */
  final Map<String, List<Part>> properties = new LinkedHashMap<>();

  /** The plain paths of the fields below it that must be there. */
  final Set<List<String>> required = new LinkedHashSet<>();

  final List<Part> items = new ArrayList<>();
  final List<Part> values = new ArrayList<>();
  double least = Double.NEGATIVE_INFINITY;
  double greatest = Double.POSITIVE_INFINITY;

  private String type = "";
  private String xdmType = "";
  private String format = "";

  Draft(String path) {
    this.path = path;
  }

  /** Takes the keywords of a part that do not lead to other parts. */
  void describe(JsonNode part) {
    setType(typeOf(part));
    xdmType = part.path("meta:xdmType").asText(xdmType);
    format = part.path("format").asText(format);
    least = Math.max(least, part.path("minimum").asDouble(least));
    greatest = Math.min(greatest, part.path("maximum").asDouble(greatest));
    if (part.path("exclusiveMinimum").isNumber()) {
      least = Math.max(least, Math.nextUp(part.get("exclusiveMinimum").asDouble()));
    }
    if (part.path("exclusiveMaximum").isNumber()) {
      greatest = Math.min(greatest, Math.nextDown(part.get("exclusiveMaximum").asDouble()));
    }
    part.path("required").forEach(name -> required.add(XdmNames.plainPath(name.asText())));
  }

  /** The one type that a part allows besides null; empty if it allows more, or does not say. */
  static String typeOf(JsonNode part) {
    JsonNode type = part.path("type");
    if (type.isMissingNode()) {
      List<JsonNode> allowed =
          part.has("const") ? List.of(part.get("const")) : Lists.newArrayList(part.path("enum"));
      return !allowed.isEmpty() && allowed.stream().allMatch(JsonNode::isTextual) ? "string" : "";
    }
    List<String> types = Lists.newArrayList(Iterables.transform(type, JsonNode::asText));
    types.remove("null");
    return types.size() == 1 ? types.get(0) : type.asText("");
  }

  void setType(String stated) {
    if (type.isEmpty() || (type.equals("number") && stated.equals("integer"))) {
      type = stated;
    } else if (!stated.isEmpty()
        && !stated.equals(type)
        && !(type.equals("integer") && stated.equals("number"))) {
      throw new BadSchemaException("its parts make " + path + " both " + type + " and " + stated);
    }
  }

  /** Whatever has no one type, or is an object with no declared fields, is kept as JSON. */
  Kind kind() {
    return switch (xdmType) {
      case "byte" -> Kind.BYTE;
      case "short" -> Kind.SHORT;
      case "int" -> Kind.INT;
      case "long" -> Kind.LONG;
      case "number", "double" -> Kind.DOUBLE;
      case "boolean" -> Kind.BOOLEAN;
      case "string" -> Kind.STRING;
      case "date" -> Kind.DATE;
      case "date-time" -> Kind.TIMESTAMP;
      case "map" -> Kind.MAP;
      default -> plainKind();
    };
  }

  private Kind plainKind() {
    return switch (type) {
      case "string" ->
          format.equals("date")
              ? Kind.DATE
              : format.equals("date-time") ? Kind.TIMESTAMP : Kind.STRING;
      case "number" -> Kind.DOUBLE;
      case "boolean" -> Kind.BOOLEAN;
      // Adobe's own bounds go one past each type's largest value.
      case "integer" ->
          Stream.of(Kind.BYTE, Kind.SHORT, Kind.INT)
              .filter(kind -> Math.max(-least, greatest) <= 1L << (kind.bits() - 1))
              .findFirst()
              .orElse(Kind.LONG);
      case "array" -> Kind.LIST;
      case "object", "" ->
          !properties.isEmpty()
              ? Kind.GROUP
              : !values.isEmpty() ? Kind.MAP : !items.isEmpty() ? Kind.LIST : Kind.JSON;
      case "null" -> Kind.JSON;
      default ->
          throw new BadSchemaException(
              path + " has the type " + type + ", which JSON Schema does not have");
    };
  }
}
