package dev.footfall.ingest.schema.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Equivalence;
import com.google.common.collect.Lists;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A piece of a schema that says something of a field.
 *
 * @param steps the plain names from that field down to the one that the piece itself describes
 * @param outer the piece that led to it; null for a file's root
 * @param reference the {@code $id} or {@code $ref} by which it was reached, if it was
 */
record Part(
    JsonNode node,
    SchemaFile file,
    List<String> steps,
    @Nullable Part outer,
    @Nullable String reference) {
  Part inner(JsonNode below, List<String> names) {
    return new Part(below, file, names, this, null);
  }

  /** The same piece, for the field at its first step. */
  Part stepDown() {
    return new Part(node, file, steps.subList(1, steps.size()), outer, reference);
  }

  /** Refuses a piece that leads to itself. Gives how many led to it. */
  @SuppressWarnings("ReferenceEquality") // Equal pieces at two places are no cycle.
  int checkForCycle() {
    int chain = 0;
    for (Part before = outer; before != null; before = before.outer, chain++) {
      if (before.node == node) {
        List<String> references =
            Stream.iterate(this, Objects::nonNull, Part::outer)
                .map(Part::reference)
                .filter(Objects::nonNull)
                .toList();
        throw new BadSchemaException(
            "its references form a cycle, "
                + String.join(" -> ", Lists.reverse(references))
                + ". A table cannot nest without end");
      }
    }
    return chain;
  }

  /** The same for the same piece, however it was reached. */
  Object identity() {
    return List.of(Equivalence.identity().wrap(node), steps);
  }
}
