package dev.footfall.kafka.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.startsWith;

import dev.footfall.event.Event;
import dev.footfall.source.internal.RawRow;
import dev.footfall.source.internal.RejectReason;
import dev.footfall.source.internal.RowSink;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What refuses a file costs a topic only the record. */
class RecordFormatTest {
  @Test
  void aCsvRecordIsJudgedAlone() {
    Found found =
        parse(
            Map.of("format", "csv"),
            "visitor_id;event_time;kind;order_id;revenue;user_agent",
            "a;0;;o;2,5;",
            "a;0;;o;1.200;",
            "a;0;paid;o;5;",
            "null;0;;;;Googlebot/2.1",
            "a;0;;o;7;");
    assertThat(found.rejects, contains(startsWith("1 bad_number"), startsWith("2 bad_value")));
    assertThat(
        found.events.stream().map(Event::revenue).toList(),
        contains(new BigDecimal("2.500000"), new BigDecimal("7.000000")));
    assertThat(found.excluded, contains("bot"));
    assertThat(found.placeholders, contains("visitor_id"));
  }

  @Test
  void aJsonNumberHasAPointWhateverTheFlagSays() {
    String record = "{\"visitor_id\":\"a\",\"event_time\":0,\"source\":{},\"revenue\":%s}";
    Found found =
        parse(
            Map.of("format", "jsonl", "decimalMark", "comma"),
            "",
            record.formatted("1.200"),
            record.formatted("\"1.200\""));
    assertThat(
        found.events.stream().map(Event::revenue).toList(),
        contains(new BigDecimal("1.200000"), new BigDecimal("1200.000000")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          csv      | visitor_id,event_time | é,0
          jsonl    | -                     | {"visitor_id":"é","event_time":0}
          xdm      | -                     | {"_id":"é","timestamp":"2026-03-01"}
          snowplow | -                     | é
          segment  | -                     | {"type":"page","anonymousId":"é"}
          ga4      | -                     | {"event_name":"é"}
          adobe    | visid_high,visid_low,hit_time_gmt | é~1~1772359200
          """)
  void textThatDoesNotDecodeIsRejected(String format, String header, String record) {
    Found found = parse(Map.of("format", format), header, record.replace('~', '\t'));
    assertThat(found.rejects, contains(startsWith("0 bad_text")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          segment | {"type":"page","anonymousId":"a","timestamp":"2026-03-01T10:00:00Z"}
          ga4     | {"event_name":"page_view","user_pseudo_id":"a","event_timestamp":"1772359200000000"}
          """)
  void aVendorsMessageIsReadAsInAFile(String format, String record) {
    Found found = parse(Map.of("format", format), "", "{", record);
    assertThat(found.rejects, contains(startsWith("0 malformed")));
    assertThat(
        found.events.stream().map(event -> event.visitorId() + " " + event.time()).toList(),
        contains("a 2026-03-01T10:00:00Z"));
  }

  private static Found parse(Map<String, String> flags, String header, String... records) {
    Found found = new Found();
    RecordFormat.Parser parser = new RecordFormat(flags, header, Map.of()).parser(found);
    for (int offset = 0; offset < records.length; offset++) {
      parser.parse(offset, records[offset].getBytes(ISO_8859_1));
    }
    return found;
  }

  private static final class Found implements RowSink {
    final List<Event> events = new ArrayList<>();
    final List<String> rejects = new ArrayList<>();
    final List<String> excluded = new ArrayList<>();
    final List<String> placeholders = new ArrayList<>();

    @Override
    public void event(Event event, RawRow row) {
      events.add(event);
    }

    @Override
    public void exclude(String reason) {
      excluded.add(reason);
    }

    @Override
    public void placeholder(String field) {
      placeholders.add(field);
    }

    @Override
    public void reject(RawRow row, RejectReason reason, String detail) {
      rejects.add(row.line() + " " + reason.label() + ": " + detail);
    }

    @Override
    public void warn(String message) {}
  }
}
