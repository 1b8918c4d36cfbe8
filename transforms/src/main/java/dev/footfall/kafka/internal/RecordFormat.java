package dev.footfall.kafka.internal;

import static java.util.Objects.requireNonNullElse;

import dev.footfall.adobe.internal.Header;
import dev.footfall.adobe.internal.HitFile;
import dev.footfall.adobe.internal.HitRecords;
import dev.footfall.adobe.internal.HitScanner;
import dev.footfall.enriched.internal.EnrichedColumns;
import dev.footfall.enriched.internal.EnrichedEvents;
import dev.footfall.enriched.internal.PackedRecords;
import dev.footfall.event.Event;
import dev.footfall.event.internal.Micros;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.BadRowException;
import dev.footfall.source.internal.Format;
import dev.footfall.source.internal.JsonTrees;
import dev.footfall.source.internal.RawRow;
import dev.footfall.source.internal.RejectReason;
import dev.footfall.source.internal.RowSink;
import dev.footfall.source.internal.SourceSettings;
import dev.footfall.source.internal.Text;
import dev.footfall.source.internal.TextCheck;
import dev.footfall.storage.internal.Storage;
import dev.footfall.tabular.internal.CsvRecords;
import dev.footfall.tabular.internal.JsonLineParser;
import dev.footfall.tabular.internal.TableReaders;
import dev.footfall.tabular.internal.TextLines;
import dev.footfall.xdm.internal.ExperienceEvents;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Base64;
import java.util.Map;
import java.util.TreeMap;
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

  private interface RowParser {
    void parse(Whole record) throws IOException;
  }

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Whole(long line, byte[] bytes, Charset charset) implements RawRow {
    @Override
    public String text() {
      return Text.shown(Text.ofWhole(bytes, charset));
    }

    /** The record as text, or a {@link BadRowException} if it does not decode. */
    RawRow decoded(TextCheck check) {
      String text = Text.ofWhole(bytes, charset);
      BadRowException fault = check.faultOf(text, line);
      if (fault != null) {
        throw fault;
      }
      return new TextLines.Line(line, check.asAllowed(text));
    }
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
        requireNonNullElse(settings.format(), header == null ? Format.JSONL : Format.ADOBE);
    Map<String, String> flags = new TreeMap<>(given);
    flags.put("format", format.name());
    if (format == Format.JSONL || format == Format.SNOWPLOW || format == Format.XDM) {
      return new RecordFormat(flags, "", Map.of());
    } else if (format == Format.PARQUET) {
      throw new UnusableInputException(
          "A topic's records cannot be Parquet. Pass --format=adobe, snowplow, xdm, jsonl or csv.");
    } else if (header == null) {
      throw new UnusableInputException(
          "A topic has no header row. Pass --header=FILE, a file that names the columns.");
    } else if (format == Format.ADOBE) {
      return new RecordFormat(
          flags, String.join("\t", HitFile.readHeader(header).names()), Map.of());
    } else if (Storage.of(header).find(header).isEmpty()) {
      throw new UnusableInputException(
          "--header names " + header + ", which is no file. Give it the row of column names.");
    }
    return new RecordFormat(flags, CsvRecords.headerOf(header, settings), Map.of());
  }

  /** A parser for one thread. It refuses flags and a header that do not fit. */
  public Parser parser(RowSink sink) {
    SourceSettings settings = SourceSettings.of(flags);
    Charset charset = settings.charset();
    RowParser rows = rowParser(settings, sink);
    boolean mayBePacked = settings.format() == Format.SNOWPLOW;
    return (offset, value) -> {
      if (value == null) {
        sink.reject(
            new Whole(offset, new byte[0], charset), RejectReason.MALFORMED, "the record is null");
      } else if (mayBePacked && PackedRecords.isPacked(value)) {
        try {
          PackedRecords.unpack(
              value,
              LONGEST_RECORD,
              (item, size) -> parse(new Whole(offset, item, charset), size, rows, sink));
        } catch (BadRowException bad) {
          sink.reject(
              new TextLines.Line(offset, Base64.getEncoder().encodeToString(value)),
              bad.reason(),
              bad.detail());
        }
      } else {
        parse(new Whole(offset, value, charset), value.length, rows, sink);
      }
    };
  }

  /** Takes a record, or an item of a compressed one, with its whole size. */
  private static void parse(Whole record, int size, RowParser rows, RowSink sink) {
    if (size > LONGEST_RECORD) {
      sink.reject(
          new Whole(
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
    times();
  }

  private RowParser rowParser(SourceSettings settings, RowSink sink) {
    if (settings.format() == Format.ADOBE) {
      HitRecords hits = new HitRecords(Header.parse(header), settings, sink);
      return record ->
          hits.parse(new ByteArrayInputStream(record.bytes()), "The record", record.line());
    }
    TextCheck check = new TextCheck("A record", settings.textEncoding(), sink::warn);
    if (settings.format() == Format.SNOWPLOW) {
      EnrichedEvents events = new EnrichedEvents(EnrichedColumns.NAMES, settings, sink);
      return record -> events.parse(record.decoded(check));
    } else if (settings.format() == Format.XDM) {
      ExperienceEvents events = new ExperienceEvents(settings, null, sink);
      return record ->
          events.parse(
              () ->
                  JsonTrees.isSmile(record.bytes())
                      ? JsonTrees.parseSmile("the record", record.bytes())
                      : JsonTrees.parse("the record", record.decoded(check).text()),
              record);
    }
    TableReaders.of(Format.JSONL, settings); // It checks --columns.
    if (settings.format() == Format.CSV) {
      CsvRecords csv = new CsvRecords(header, settings, sink);
      return record -> csv.parse(record.decoded(check));
    }
    JsonLineParser json = new JsonLineParser(settings, sink);
    return record -> json.emit(record.decoded(check), sink);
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
