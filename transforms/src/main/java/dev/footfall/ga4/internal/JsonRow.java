package dev.footfall.ga4.internal;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.footfall.source.internal.BadRowException;
import dev.footfall.source.internal.JsonTrees;
import dev.footfall.source.internal.RejectReason;
import dev.footfall.tabular.internal.JsonMessages;
import org.jspecify.annotations.Nullable;

/** A row of the export as a JSON object. */
final class JsonRow implements ExportRow {
  private JsonNode row = MissingNode.getInstance();

  /** A parser that moves this to each message, for events that read from this. */
  JsonMessages.Parser feeding(ExportEvents events) {
    return (json, raw) -> events.parse(() -> moveTo(json.get()), raw);
  }

  private void moveTo(JsonNode next) {
    if (!next.isObject()) {
      throw new BadRowException(RejectReason.MALFORMED, "the row is not a JSON object");
    }
    row = next;
  }

  @Override
  public Column column(String path) {
    JsonPointer field = pointer(path);
    return new Column() {
      @Override
      public int size() {
        return 1;
      }

      @Override
      public @Nullable String text(int index) {
        return JsonTrees.text(row.at(field));
      }
    };
  }

  @Override
  public Column inList(String list, String path) {
    JsonPointer field = pointer(path);
    return new Column() {
      @Override
      public int size() {
        JsonNode elements = row.path(list);
        if (!elements.isArray() && JsonTrees.text(elements) != null) {
          throw BadRowException.of(
              RejectReason.MALFORMED, list, JsonTrees.text(elements), "a list");
        }
        return elements.size();
      }

      @Override
      public @Nullable String text(int index) {
        return JsonTrees.text(row.path(list).path(index).at(field));
      }
    };
  }

  private static JsonPointer pointer(String path) {
    return JsonPointer.compile("/" + path.replace('.', '/'));
  }
}
