package dev.footfall.tabular.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.BadRowException;
import dev.footfall.source.internal.Cutter;
import dev.footfall.source.internal.Encoding;
import dev.footfall.source.internal.FileBytes;
import dev.footfall.source.internal.FileHead;
import dev.footfall.source.internal.JsonTrees;
import dev.footfall.source.internal.RawRow;
import dev.footfall.source.internal.RecordParser;
import dev.footfall.source.internal.RowSink;
import dev.footfall.source.internal.SourceSettings;
import dev.footfall.source.internal.Text;
import dev.footfall.source.internal.TextCheck;
import dev.footfall.source.internal.TopicRecord;
import dev.footfall.storage.internal.InputFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a file of JSON messages: one a line, or as indented JSON, an array or Smile. */
public final class JsonMessages {
  private static final int START_BYTES = 1 << 10;
  private static final int LINES_TRIED = 10;
  private static final Pattern DOCUMENT = Pattern.compile("\\s*(\\[|\\{\\h*\\v)");

  private JsonMessages() {}

  /** Takes each message. */
  public interface Parser {
    /** Getting the message throws {@link BadRowException} if it is broken. */
    void parse(Supplier<JsonNode> message, RawRow raw);
  }

  /** The first message of a file that is a JSON object; a missing node if it starts with none. */
  public static JsonNode first(FileHead head) throws IOException {
    String start = Text.ofWhole(head.bytes(), UTF_8);
    // A broken line or two must not hide what the file is.
    Stream<String> tries =
        DOCUMENT.matcher(start).lookingAt()
            ? Stream.of(start.substring(Math.max(0, start.indexOf('{'))))
            : start.lines().limit(LINES_TRIED);
    for (String text : tries.filter(each -> each.stripLeading().startsWith("{")).toList()) {
      try {
        return JsonTrees.JSON.readTree(text);
      } catch (IOException | NumberFormatException broken) {
        // The next line may be whole.
      }
    }
    return MissingNode.getInstance();
  }

  /** A parser of a topic's records, in JSON or Smile. */
  public static RecordParser records(SourceSettings settings, RowSink sink, Parser events) {
    TextCheck check = TopicRecord.textCheck(settings, sink);
    return record ->
        events.parse(
            () ->
                JsonTrees.isSmile(record.bytes())
                    ? JsonTrees.parseSmile("the record", record.bytes())
                    : JsonTrees.parse("the record", record.decoded(check).text()),
            record);
  }

  /** A message that was read as a tree. */
  public record Value(long line, JsonNode json) implements RawRow {
    @Override
    public String text() {
      return Text.shown(json.toString());
    }

    /** The tree, or a {@link BadRowException} if its text did not decode. */
    public JsonNode checked(TextCheck check) {
      String text = json.toString();
      BadRowException fault = check.faultOf(text, line);
      if (fault != null) {
        throw fault;
      }
      return Text.isDamaged(text) ? JsonTrees.parse("the value", check.asAllowed(text)) : json;
    }
  }

  /** Gives the parser each message, and the sink each line that does not decode. */
  public static void read(FileBytes file, SourceSettings settings, RowSink sink, Parser events)
      throws IOException {
    String path = file.file().path();
    InputStream in = TextLines.unpack(file);
    byte[] start = TextLines.peek(path, in, START_BYTES);
    if (JsonTrees.isSmile(start)) {
      readValues(path, JsonTrees.SMILE.createParser(in), value -> events.parse(value::json, value));
    } else if (isDocument(start, settings)) {
      Text.Source text = Text.Source.of(in, settings.charset());
      TextCheck check =
          new TextCheck(path, new Encoding(text.charset(), settings.allowDamaged()), sink::warn);
      readValues(
          path,
          JsonTrees.JSON.createParser(text.reader()),
          value -> events.parse(() -> value.checked(check), value));
      check.finish();
    } else {
      TextLines lines = TextLines.of(file, in, settings.textEncoding(), sink);
      for (RawRow line = lines.nextRow(sink); line != null; line = lines.nextRow(sink)) {
        String text = line.text();
        events.parse(() -> JsonTrees.parse("the line", text), line);
      }
    }
  }

  /** Only a file with a message on each line can be cut. */
  public static Cutter cutter(InputFile file, SourceSettings settings) throws IOException {
    byte[] head = new FileHead(file).bytes();
    byte[] start = Arrays.copyOf(head, Math.min(head.length, START_BYTES));
    return JsonTrees.isSmile(start) || isDocument(start, settings)
        ? Cutter.NONE
        : TextCutter.ofLines(file, settings.charset());
  }

  private static boolean isDocument(byte[] start, SourceSettings settings) {
    return DOCUMENT.matcher(Text.ofWhole(start, settings.charset())).lookingAt();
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
