package dev.footfall.kafka.internal;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Maps;
import dev.footfall.adobe.internal.HitScanner;
import dev.footfall.event.Event;
import dev.footfall.event.internal.Micros;
import dev.footfall.format.internal.Format;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.BadRowException;
import dev.footfall.source.internal.FormatDefinition;
import dev.footfall.source.internal.RawRow;
import dev.footfall.source.internal.RecordParser;
import dev.footfall.source.internal.RejectReason;
import dev.footfall.source.internal.RowSink;
import dev.footfall.source.internal.SourceSettings;
import dev.footfall.source.internal.TextRow;
import dev.footfall.source.internal.TopicRecord;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Base64;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ObjIntConsumer;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * How a record's bytes become rows.
 *
 * @param flags those of {@link SourceSettings}, with the format among them
 * @param header the text of {@code --header}, so that workers need not find the file
 * @param byTopic in a plan, each topic's own format
 */
public record RecordFormat(
    Map<String, String> flags, String header, Map<String, RecordFormat> byTopic) {
  /** Leaves room for a newline under the longest row that a hit file may have. */
  private static final int LONGEST_RECORD = HitScanner.LONGEST_ROW_BYTES - 1;

  private static final int KEPT_OF_LONG_RECORD = 1 << 10;

  /** Gives a sink each row of a record: usually one. It never throws for bad bytes. */
  public interface Parser {
    void parse(long offset, byte @Nullable [] value);
  }

  /** The format of one topic's records. */
  public RecordFormat ofTopic(String topic) {
    return byTopic.getOrDefault(topic, this);
  }

  /** The format that flags ask for: Adobe hits if they name only a header, else JSON. */
  public static RecordFormat of(Map<String, String> given) throws IOException {
    SourceSettings settings = SourceSettings.of(given);
    String header = settings.header();
    Format format =
        requireNonNullElse(Format.givenIn(settings), header == null ? Format.JSONL : Format.ADOBE);
    Map<String, String> flags = new TreeMap<>(given);
    flags.put("format", format.name());
    if (!format.definition().needsHeader()) {
      return new RecordFormat(flags, "", Map.of());
    } else if (header == null) {
      throw new UnusableInputException(
          "A topic has no header row. Pass --header=FILE, a file that names the columns.");
    }
    return new RecordFormat(flags, format.definition().readHeader(header, settings), Map.of());
  }

  /** The format that the flags name. */
  public Format format() {
    return requireNonNull(Format.givenIn(SourceSettings.of(flags)));
  }

  /** A parser for one thread. It refuses flags and a header that do not fit. */
  public Parser parser(RowSink sink) {
    SourceSettings settings = SourceSettings.of(flags);
    Charset charset = settings.charset();
    FormatDefinition definition = format().definition();
    RecordParser rows = definition.records(header, settings, sink);
    return (offset, value) -> {
      if (value == null) {
        sink.reject(new TextRow(offset, ""), RejectReason.MALFORMED, "the record is null");
        return;
      }
      ObjIntConsumer<byte[]> items =
          (item, size) -> parse(new TopicRecord(offset, item, charset), size, rows, sink);
      try {
        if (!definition.unpack(value, LONGEST_RECORD, items)) {
          items.accept(value, value.length);
        }
      } catch (BadRowException bad) {
        sink.reject(
            new TextRow(offset, Base64.getEncoder().encodeToString(value)),
            bad.reason(),
            bad.detail());
      }
    };
  }

  /** Takes a record, or an item of a compressed one, with its whole size. */
  private static void parse(TopicRecord record, int size, RecordParser rows, RowSink sink) {
    if (size > LONGEST_RECORD) {
      sink.reject(
          new TopicRecord(
              record.line(), Arrays.copyOf(record.bytes(), KEPT_OF_LONG_RECORD), record.charset()),
          RejectReason.LONG_ROW,
          "the record has " + size + " bytes, past the limit of 8 MiB");
    } else if (isBlank(record.bytes())) {
      sink.reject(record, RejectReason.MALFORMED, "the record is empty");
    } else {
      try {
        rows.parse(record);
      } catch (BadRowException bad) {
        sink.reject(record, bad.reason(), bad.detail());
      } catch (IOException | UnusableInputException fatalToAFile) {
        sink.reject(record, RejectReason.MALFORMED, String.valueOf(fatalToAFile.getMessage()));
      }
    }
  }

  /** Gives a function of a record's time, or {@link Micros#EARLIEST} if it has no good row. */
  ToLongFunction<byte @Nullable []> times() {
    // Kept columns have no say in the time, and their lookups are slow to load.
    return new RecordFormat(Maps.filterKeys(flags, name -> !name.equals("keep")), header, byTopic)
        .timesOfWholeRows();
  }

  private ToLongFunction<byte @Nullable []> timesOfWholeRows() {
    final class TimeSink implements RowSink {
      long time;

      @Override
      public void event(Event event, RawRow row) {
        time = event.timeMicros();
      }

      @Override
      public void exclude(String reason) {}

      @Override
      public void reject(RawRow row, RejectReason reason, String detail) {}

      @Override
      public void warn(String message) {}
    }
    TimeSink sink = new TimeSink();
    Parser parser = parser(sink);
    return value -> {
      sink.time = Micros.EARLIEST;
      parser.parse(0, value);
      return sink.time;
    };
  }

  /** Refuses flags and a header that do not fit. */
  public void check() {
    timesOfWholeRows();
  }

  private static boolean isBlank(byte[] bytes) {
    for (byte next : bytes) {
      if (!Character.isWhitespace(next)) {
        return false;
      }
    }
    return true;
  }
}
