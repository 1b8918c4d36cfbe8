package dev.footfall.ingest.message.internal;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.output.StringBuilderWriter;
import org.jspecify.annotations.Nullable;

/**
 * What is left of a record once its declared fields are taken out, as JSON. Each value stays where
 * it was, under the names that the message used, and null stands for a list's other elements.
 */
final class Remainder {
  /** The way to the value that is being read: at each depth a name, or else an index. */
  private final @Nullable String[] names = new String[Syntax.DEEPEST + 1];

  private final int[] indexes = new int[Syntax.DEEPEST + 1];
  private final StringBuilderWriter text = new StringBuilderWriter();
  private @Nullable JsonGenerator out;

  /** How many of the containers on the way are open in the output. */
  private int open;

  /** Starts a record. */
  void clear() throws IOException {
    IOUtils.close(out);
    out = null;
    open = 0;
    text.getBuilder().setLength(0);
  }

  void atField(int depth, String name) {
    names[depth] = name;
  }

  void atElement(int depth, int index) {
    names[depth] = null;
    indexes[depth] = index;
  }

  /** Keeps the parser's value, which is in the container at a depth. */
  void keep(int depth, JsonParser json) throws IOException {
    JsonGenerator kept = out == null ? Syntax.JSON_FACTORY.createGenerator(text) : out;
    out = kept;
    for (; open <= depth; open++) {
      if (open > 0) {
        moveTo(kept, open - 1);
      }
      if (names[open] == null) {
        kept.writeStartArray();
      } else {
        kept.writeStartObject();
      }
    }
    moveTo(kept, depth);
    Scalars.copy(json, kept);
  }

  /** Ends the container at a depth. */
  void leave(int depth) throws IOException {
    if (open > depth) {
      JsonGenerator kept = requireNonNull(out);
      open = depth;
      if (names[depth] == null) {
        kept.writeEndArray();
      } else {
        kept.writeEndObject();
      }
    }
  }

  /** Once the record has ended; null if nothing was kept. */
  @Nullable String text() throws IOException {
    if (out == null) {
      return null;
    }
    out.flush();
    return text.toString();
  }

  private void moveTo(JsonGenerator kept, int depth) throws IOException {
    if (names[depth] != null) {
      kept.writeFieldName(names[depth]);
    } else {
      while (kept.getOutputContext().getEntryCount() < indexes[depth]) {
        kept.writeNull();
      }
    }
  }
}
