package dev.footfall.pipelines;

import static dev.footfall.pipelines.CommandResult.lines;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;

import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.internal.Checkout;
import dev.footfall.testing.internal.SharedData;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code analyze} on Segment's and RudderStack's messages. */
class SegmentTest {
  @TempDir Path folder;

  @Test
  void theSameVisitsGiveTheSameCreditAsFromGa4() {
    Path samples = Checkout.root().resolve("samples");
    for (String format : List.of("segment", "ga4")) {
      OutputFolder tables =
          CommandResult.output(
              "analyze", samples.resolve(format), folder.resolve(format), "--keep=coupon");

      assertThat(
          lines(
              tables,
              "SELECT source, channel, campaign, page_views, orders, revenue, is_bounce, coupon FROM sessions ORDER BY start_time"),
          contains(
              "news email spring 1 1 25 false WELCOME",
              "google cpc null 1 1 40 false null",
              "google search null 1 0 0 true null"));
      assertThat(
          lines(
              tables,
              "SELECT channel, sum(revenue) FROM attribution WHERE model = 'last_touch' GROUP BY 1 ORDER BY 1"),
          contains("cpc 40", "email 12.5"));
      assertThat(
          lines(
              tables,
              "SELECT product_id, sum(quantity), sum(revenue) FROM items GROUP BY 1 ORDER BY 1"),
          contains("mug 1 12.5", "pot 1 40"));
    }
  }

  @Test
  void theVendorsExamplesAreRead() throws IOException {
    List<String> examples =
        new ArrayList<>(Files.readAllLines(SharedData.find("segment/spec-examples.jsonl")));
    for (int line = 0; line < examples.size(); line++) {
      examples.set(
          line,
          examples.get(line).replaceFirst("\"messageId\":\"[^\"]+", "\"messageId\":\"" + line));
    }
    examples.set(3, examples.get(3).replaceFirst("\"timestamp\":\"[^\"]+\",", ""));
    OutputFolder tables = analyze(examples);

    assertThat(
        lines(tables, "SELECT event_name, kind, page_url, campaign FROM events ORDER BY event_id"),
        contains(
            "Report Submitted other https://segment.com/academy/ tps innovation newsletter",
            "identify other null null",
            "page page_view http://www.example.com null",
            "Course Clicked other https://segment.com/academy/ null",
            "alias other null null",
            "group other null null",
            "screen page_view null null"));
    assertThat(
        lines(
            tables,
            "SELECT strftime(event_time::TIMESTAMP, '%M:%S.%g') FROM events WHERE event_id = '3'"),
        contains("11:01.249"));
    assertThat(
        lines(tables, "SELECT visitor_id, user_id FROM events WHERE event_id = '4'"),
        contains("39239-239239-239239-23923 507f191e81"));
  }

  @Test
  void aMessageIdCountsOnceWithinADay() throws IOException {
    OutputFolder tables =
        analyze(
            List.of(
                page("1", "01T10:00"),
                page("1", "01T10:01"),
                page("2", "01T10:01"),
                page("1", "02T09:59"),
                page("1", "02T10:01")));

    assertThat(
        lines(tables, "SELECT event_id FROM events ORDER BY event_time"), contains("1", "2", "1"));
  }

  @Test
  void aCampaignsAccentIsJoinedToItsLetterAsInAFileOfSpend() throws IOException {
    String tagged =
        page("1", "01T10:00").replace("}", ",'context':{'campaign':{'name':'cafe\\u0301'}}}");

    assertThat(lines(analyze(List.of(tagged)), "SELECT campaign FROM sessions"), contains("café"));
  }

  @Test
  void aBrokenMessageIsARejectWithItsLine() throws IOException {
    String order =
        page("2", "01T10:00")
            .replace("'page'", "'track','event':'Order Completed','properties':{'revenue':'much'}");
    OutputFolder tables =
        analyze(
            List.of(
                "{broken", page("1", "01T10:00"), "[]", "{'type':'page'}", "{'batch':[]}", order));

    assertThat(
        lines(tables, "SELECT line, reason FROM rejects ORDER BY 1"),
        contains("1 malformed", "3 malformed", "4 bad_time", "5 bad_value", "6 bad_number"));
  }

  @Test
  void anUnknownNameThatMayBeAnOrderAsksForItsKind() throws IOException {
    List<String> paid =
        List.of(
            page("1", "01T10:00")
                .replace(
                    "'page'", "'track','event':'Paid','properties':{'order_id':7,'revenue':5}"));

    assertThat(
        CommandResult.of("analyze", write(paid), folder.resolve("out")).refusal(),
        containsString("--kinds=\"Paid:conversion\""));
    assertThat(
        lines(
            analyze(paid, "--kinds=Paid:conversion"), "SELECT order_id, revenue FROM conversions"),
        contains("7 5"));
  }

  private OutputFolder analyze(List<String> messages, String... flags) throws IOException {
    return CommandResult.output(
        "analyze", write(messages).getParent(), folder.resolve("out"), flags);
  }

  /** As Segment names its logs. */
  private Path write(List<String> messages) throws IOException {
    Path file =
        Files.createDirectories(folder.resolve("1772323200000")).resolve("1772359200000.a1.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
      out.write(String.join("\n", messages).replace('\'', '"').getBytes(UTF_8));
    }
    return file;
  }

  private static String page(String id, String time) {
    return "{'type':'page','anonymousId':'a','messageId':'%s','timestamp':'2026-03-%s:00Z'}"
        .formatted(id, time);
  }
}
