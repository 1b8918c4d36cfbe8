package dev.footfall.ingest.schema.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.footfall.xdm.internal.XdmNames;
import java.net.URI;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Puts a schema together from its {@code allOf} and {@code $ref}, which it looks for in the folder
 * alone.
 */
final class Assembler {
  /** A list takes two of Parquet's levels, and those must fit in a signed byte. */
  private static final int DEEPEST = 60;

  private static final int MOST_FIELDS = 20_000;
  private static final int MOST_PARTS = 500_000;
  private static final int LONGEST_CHAIN = 400;

  private final Function<String, Optional<SchemaFile>> byId;
  private final List<JsonNode> open = new ArrayList<>();
  private final List<String> followed = new ArrayList<>();
  private int fields;
  private int parts;

  private Assembler(Function<String, Optional<SchemaFile>> byId) {
    this.byId = byId;
  }

  static Draft assemble(SchemaFile file, Function<String, Optional<SchemaFile>> byId) {
    Draft record = new Draft("", 0);
    Assembler assembler = new Assembler(byId);
    assembler.followed.add(file.id());
    assembler.merge(record, file.root(), file);
    return record;
  }

  private void merge(Draft into, JsonNode part, SchemaFile file) {
    if (open.stream().anyMatch(outer -> isSame(outer, part))) {
      throw new BadSchemaException(
          "its references form a cycle, "
              + String.join(" -> ", followed)
              + ". A table cannot nest without end");
    } else if (++parts > MOST_PARTS || open.size() > LONGEST_CHAIN) {
      throw new BadSchemaException(
          "its references expand past the limit of 500,000 parts, 400 deep");
    }
    open.add(part);
    into.describe(part);
    if (part.has("$ref")) {
      follow(into, part.get("$ref").asText(), file);
    }
    part.path("allOf").forEach(member -> merge(into, member, file));
    mergeChoice(into, part.has("oneOf") ? part.get("oneOf") : part.path("anyOf"), file);
    for (Map.Entry<String, JsonNode> property : part.path("properties").properties()) {
      merge(property(into, property.getKey()), property.getValue(), file);
    }
    if (part.path("items").isObject()) {
      into.items = into.items == null ? below(into, "[]") : into.items;
      merge(into.items, part.get("items"), file);
    }
    JsonNode values = part.path("additionalProperties");
    if ((values.isObject() || values.booleanValue()) && part.path("properties").isEmpty()) {
      into.values = into.values == null ? below(into, ".*") : into.values;
      merge(into.values, values, file);
    }
    open.remove(open.size() - 1);
  }

  @SuppressWarnings("ReferenceEquality") // Equal parts at two places are no cycle.
  private static boolean isSame(JsonNode one, JsonNode other) {
    return one == other;
  }

  /** A choice says something only if it is of a value and null, or of values of one simple type. */
  private void mergeChoice(Draft into, JsonNode choice, SchemaFile file) {
    List<JsonNode> members =
        Lists.newArrayList(
            Iterables.filter(choice, member -> !Draft.typeOf(member).equals("null")));
    Set<String> types = members.stream().map(Draft::typeOf).collect(Collectors.toSet());
    if (members.size() == 1) {
      merge(into, members.get(0), file);
    } else if (types.size() == 1
        && Set.of("string", "number", "integer", "boolean").containsAll(types)) {
      into.setType(types.iterator().next());
    }
  }

  private void follow(Draft into, String reference, SchemaFile from) {
    int mark = reference.indexOf('#');
    String id = mark < 0 ? reference : reference.substring(0, mark);
    SchemaFile file;
    JsonNode part;
    try {
      file =
          id.isEmpty() || id.equals(from.id())
              ? from
              : byId.apply(id)
                  .or(() -> byId.apply(URI.create(from.id()).resolve(id).toString()))
                  .orElseThrow(
                      () ->
                          new BadSchemaException(
                              from.name()
                                  + " refers to "
                                  + id
                                  + ", which is the $id of no file in --schemas. References are never fetched"));
      part =
          file.root()
              .at(
                  mark < 0
                      ? ""
                      : URLDecoder.decode(
                          reference.substring(mark + 1).replace("+", "%2B"), UTF_8));
    } catch (IllegalArgumentException e) {
      throw new BadSchemaException(
          from.name()
              + " has the $ref "
              + reference
              + ", which is not an $id with an optional #/pointer");
    }
    if (part.isMissingNode()) {
      throw new BadSchemaException(
          from.name() + " refers to " + reference + ", which is not in " + file.name());
    }
    followed.add(reference);
    merge(into, part, file);
    followed.remove(followed.size() - 1);
  }

  private Draft property(Draft group, String name) {
    Draft field = group;
    for (String step : XdmNames.plainPath(name)) {
      Draft parent = field;
      field =
          parent.properties.computeIfAbsent(
              step, absent -> below(parent, parent.depth == 0 ? step : "." + step));
    }
    return field;
  }

  private Draft below(Draft parent, String step) {
    if (parent.depth == DEEPEST || ++fields > MOST_FIELDS) {
      throw new BadSchemaException("it is past the limit of 20,000 fields, 60 deep");
    }
    return new Draft(parent.path + step, parent.depth + 1);
  }
}
