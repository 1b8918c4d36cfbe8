package dev.footfall.xdm.internal;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.BadRowException;
import dev.footfall.source.internal.Encoding;
import dev.footfall.source.internal.FileBytes;
import dev.footfall.source.internal.JsonTrees;
import dev.footfall.source.internal.RawRow;
import dev.footfall.source.internal.RowReader;
import dev.footfall.source.internal.RowSink;
import dev.footfall.source.internal.SourceSettings;
import dev.footfall.source.internal.Text;
import dev.footfall.source.internal.TextCheck;
import dev.footfall.tabular.internal.TextLines;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Reads a file of ExperienceEvents: one a line, or as indented JSON, an array or Smile. */
public record XdmReader(SourceSettings settings) implements RowReader {
  private static final int START_BYTES = 1 << 10;
  private static final Pattern DOCUMENT = Pattern.compile("\\s*(\\[|\\{\\h*\\v)");

  private record Value(long line, JsonNode json) implements RawRow {
    @Override
    public String text() {
      return Text.shown(json.toString());
    }

    JsonNode checked(TextCheck check) {
      String text = json.toString();
      BadRowException fault = check.faultOf(text, line);
      if (fault != null) {
        throw fault;
      }
      return Text.isDamaged(text) ? JsonTrees.parse("the value", check.asAllowed(text)) : json;
    }
  }

  @Override
  public void read(FileBytes file, RowSink sink) throws IOException {
    String path = file.file().path();
    ExperienceEvents events = new ExperienceEvents(settings, path, sink);
    InputStream in = TextLines.unpack(file);
    byte[] start = TextLines.peek(path, in, START_BYTES);
    if (JsonTrees.isSmile(start)) {
      readValues(path, JsonTrees.SMILE.createParser(in), value -> events.parse(value::json, value));
    } else if (DOCUMENT.matcher(Text.ofWhole(start, settings.charset())).lookingAt()) {
      Text.Source text = Text.Source.of(in, settings.charset());
      TextCheck check =
          new TextCheck(path, new Encoding(text.charset(), settings.allowDamaged()), sink::warn);
      readValues(
          path,
          JsonTrees.JSON.createParser(text.reader()),
          value -> events.parse(() -> value.checked(check), value));
      check.finish();
    } else {
      TextLines lines = new TextLines(path, in, settings.textEncoding(), sink::warn);
      for (RawRow line = lines.nextRow(sink); line != null; line = lines.nextRow(sink)) {
        String text = line.text();
        events.parse(() -> JsonTrees.parse("the line", text), line);
      }
    }
    events.finishFile();
  }

  /** With no line to go on from, a fault here loses the rest, and so refuses the file. */
  private static void readValues(String path, JsonParser parser, Consumer<Value> consumer) {
    long count = 0;
    try (parser) {
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        if (token != JsonToken.START_ARRAY && token != JsonToken.END_ARRAY) {
          long line = Math.max(++count, parser.currentTokenLocation().getLineNr());
          Value value =
              new Value(
                  line,
                  requireNonNullElse(parser.<JsonNode>readValueAsTree(), NullNode.getInstance()));
          consumer.accept(value);
        }
      }
    } catch (IOException | NumberFormatException e) {
      throw new UnusableInputException(
          "%s is broken at its value number %d (%s). Mend it, or write one event a line."
              .formatted(path, count, JsonTrees.faultOf(e)),
          e);
    }
  }
}
