package dev.footfall.xdm.internal;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.FileBytes;
import dev.footfall.source.internal.JsonTrees;
import dev.footfall.source.internal.RawRow;
import dev.footfall.source.internal.RowReader;
import dev.footfall.source.internal.RowSink;
import dev.footfall.source.internal.SourceSettings;
import dev.footfall.tabular.internal.TextLines;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.util.regex.Pattern;
import org.apache.commons.io.input.BOMInputStream;

/** Reads a file of ExperienceEvents: one a line, or as indented JSON, an array or Smile. */
public record XdmReader(SourceSettings settings) implements RowReader {
  private static final int START_BYTES = 1 << 10;
  private static final Pattern DOCUMENT = Pattern.compile("\\x{FEFF}?\\s*(\\[|\\{\\h*\\v)");

  private record Value(long line, JsonNode json) implements RawRow {
    @Override
    public String text() {
      return json.toString();
    }
  }

  @Override
  public void read(FileBytes file, RowSink sink) throws IOException {
    String path = file.file().path();
    ExperienceEvents events = new ExperienceEvents(settings, sink);
    InputStream in = TextLines.unpack(file);
    byte[] start = TextLines.peek(path, in, START_BYTES);
    if (JsonTrees.isSmile(start)) {
      readValues(path, JsonTrees.SMILE.createParser(in), events);
    } else if (DOCUMENT.matcher(new String(start, settings.charset())).lookingAt()) {
      Reader text =
          new InputStreamReader(
              BOMInputStream.builder().setInputStream(in).get(), settings.charset());
      readValues(path, JsonTrees.JSON.createParser(text), events);
    } else {
      new TextLines(path, in, settings.charset(), sink::warn)
          .forEachFilled(
              line -> events.parse(() -> JsonTrees.parse("the line", line.text()), line));
    }
    events.finishFile();
  }

  /** With no line to go on from, a fault here loses the rest, and so refuses the file. */
  private static void readValues(String path, JsonParser parser, ExperienceEvents events) {
    long count = 0;
    try (parser) {
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        if (token != JsonToken.START_ARRAY && token != JsonToken.END_ARRAY) {
          long line = Math.max(++count, parser.currentTokenLocation().getLineNr());
          Value value =
              new Value(
                  line,
                  requireNonNullElse(parser.<JsonNode>readValueAsTree(), NullNode.getInstance()));
          events.parse(value::json, value);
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
