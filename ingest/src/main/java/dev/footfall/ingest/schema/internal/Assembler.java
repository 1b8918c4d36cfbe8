package dev.footfall.ingest.schema.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.footfall.ingest.parquet.internal.Kind;
import dev.footfall.xdm.internal.XdmNames;
import java.net.URI;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Puts schemas together from their {@code allOf} and {@code $ref}, which it looks for in the folder
 * alone. A field that has the same parts and place in two schemas is made once, so a thousand
 * tables that share Adobe's field groups cost the time and the cache of little more than one. For
 * one thread.
 */
final class Assembler {
  /** A list takes two of Parquet's levels, and those must fit in a signed byte. */
  private static final int DEEPEST = 60;

  private static final int MOST_FIELDS = 20_000;
  private static final int MOST_PARTS = 500_000;
  private static final int LONGEST_CHAIN = 400;

  private final Function<String, Optional<SchemaFile>> byId;
  private final Map<List<Object>, Field> made = new HashMap<>();
  private int ids;
  private int fields;
  private int parts;

  Assembler(Function<String, Optional<SchemaFile>> byId) {
    this.byId = byId;
  }

  /** The record of a schema. */
  Field assemble(SchemaFile file) {
    fields = 0;
    parts = 0;
    return field("", "", 0, 0, List.of(new Part(file.root(), file, List.of(), null, file.id())));
  }

  private Field field(String name, String path, int index, int depth, List<Part> all) {
    List<Object> key = List.of(name, path, index, depth, all.stream().map(Part::identity).toList());
    Field field = made.get(key);
    fields += field == null ? 1 : field.size();
    if (depth > DEEPEST || fields > MOST_FIELDS) {
      throw new BadSchemaException("it is past the limit of 20,000 fields, 60 deep");
    } else if (field != null) {
      return field;
    }
    Draft draft = new Draft(path);
    all.forEach(part -> merge(draft, part));
    Kind kind = depth == 0 ? Kind.GROUP : draft.kind();
    List<Field> children = new ArrayList<>();
    if (kind == Kind.GROUP) {
      draft.properties.forEach(
          (child, said) ->
              children.add(
                  field(
                      child,
                      depth == 0 ? child : path + "." + child,
                      children.size(),
                      depth + 1,
                      said)));
    } else if (kind == Kind.LIST) {
      children.add(field("", path + "[]", 0, depth + 1, draft.items));
    } else if (kind == Kind.MAP) {
      children.add(field("", path + ".*", 0, depth + 1, draft.values));
    }
    field = new Field(name, kind, ids++, index, draft, children);
    made.put(key, field);
    return field;
  }

  private void merge(Draft into, Part part) {
    if (!part.steps().isEmpty()) {
      into.properties
          .computeIfAbsent(part.steps().get(0), absent -> new ArrayList<>())
          .add(part.stepDown());
      return;
    } else if (part.checkForCycle() > LONGEST_CHAIN || ++parts > MOST_PARTS) {
      throw new BadSchemaException(
          "its references expand past the limit of 500,000 parts, 400 deep");
    }
    JsonNode node = part.node();
    into.describe(node);
    if (node.has("$ref")) {
      merge(into, follow(node.get("$ref").asText(), part));
    }
    node.path("allOf").forEach(member -> merge(into, part.inner(member, List.of())));
    mergeChoice(into, node.has("oneOf") ? node.get("oneOf") : node.path("anyOf"), part);
    for (Map.Entry<String, JsonNode> property : node.path("properties").properties()) {
      parts++;
      merge(into, part.inner(property.getValue(), XdmNames.plainPath(property.getKey())));
    }
    if (node.path("items").isObject()) {
      into.items.add(part.inner(node.get("items"), List.of()));
    }
    JsonNode values = node.path("additionalProperties");
    if ((values.isObject() || values.booleanValue()) && node.path("properties").isEmpty()) {
      into.values.add(part.inner(values, List.of()));
    }
  }

  /** A choice says something only if it is of a value and null, or of values of one simple type. */
  private void mergeChoice(Draft into, JsonNode choice, Part part) {
    List<JsonNode> members =
        Lists.newArrayList(
            Iterables.filter(choice, member -> !Draft.typeOf(member).equals("null")));
    Set<String> types = members.stream().map(Draft::typeOf).collect(Collectors.toSet());
    if (members.size() == 1) {
      merge(into, part.inner(members.get(0), List.of()));
    } else if (types.size() == 1
        && Set.of("string", "number", "integer", "boolean").containsAll(types)) {
      into.setType(types.iterator().next());
    }
  }

  private Part follow(String reference, Part outer) {
    SchemaFile from = outer.file();
    int mark = reference.indexOf('#');
    String id = mark < 0 ? reference : reference.substring(0, mark);
    SchemaFile file;
    JsonNode node;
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
      node =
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
    if (node.isMissingNode()) {
      throw new BadSchemaException(
          from.name() + " refers to " + reference + ", which is not in " + file.name());
    }
    return new Part(node, file, List.of(), outer, reference);
  }
}
