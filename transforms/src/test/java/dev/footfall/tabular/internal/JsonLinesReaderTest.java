package dev.footfall.tabular.internal;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.everyItem;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.nullValue;
import static org.hamcrest.Matchers.startsWith;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.footfall.event.Event;
import dev.footfall.format.internal.Format;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.BadRowException;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JsonLinesReaderTest {
  private static final String LINE = "{\"visitor_id\":\"a\",\"event_time\":1772357400}\n";

  @TempDir Path folder;

  @Test
  void readsKeysInAnyOrderAndNumbersAsWritten() throws IOException {
    ReadTable found =
        read(
            """
            {"at":1772357400.5,"user":{"id":12345678901234567890,"tags":[1]},"revenue":0.1,"x":NaN}

            {"Revenue":"2.5","props":{"a": [1]},"at":"2026-03-01","user":{"id":null}}
            """,
            "columns",
            "visitor_id:user.id,event_time:at",
            "keep",
            "props");
    assertThat(found.each(Event::visitorId), contains("12345678901234567890", null));
    assertThat(found.each(Event::userId), everyItem(nullValue()));
    assertThat(
        found.each(Event::revenue),
        contains(new BigDecimal("0.100000"), new BigDecimal("2.500000")));
    assertThat(found.events.get(1).kept(), contains("{\"a\": [1]}"));
  }

  @Test
  void aLineIsReadAlikeWhateverKeysCameBeforeIt() {
    List<String> pairs =
        new ArrayList<>(
            List.of(
                "\"visitor_id\":\"a\"",
                "\"event_time\":1772357400",
                "\"page_ur\":\"shorter\"",
                "\"page_url\" : \"/p\"",
                "\"page_url_2\":\"longer\"",
                "\"c\\u0061mpaign\":\"escaped\"",
                "\"\":{\"visitor_id\":\"nested\"}",
                "\"say \\\"é\\\"\":[1]"));
    JsonLineParser parser = new JsonLineParser(ReadTable.settings(), warning -> {});
    Random random = new Random(16);
    for (int line = 0; line < 500; line++) {
      Collections.swap(pairs, random.nextInt(pairs.size()), random.nextInt(pairs.size()));
      Event event = parser.parse("{" + String.join(",", pairs) + "}");
      assertThat(
          List.of(event.visitorId(), event.pageUrl(), event.campaign()),
          contains("a", "/p", "escaped"));
    }
  }

  @Test
  void rejectsBadLinesAndReadsOn() throws IOException {
    ReadTable found =
        read(
            LINE.replace("}", "")
                + "7\n"
                + LINE.strip()
                + LINE
                + LINE.replace("}", ",\"x\":" + "[".repeat(100) + "]".repeat(100) + "}")
                + LINE.replace("}", ",\"visitor_id\":\"b\"}")
                + LINE.replace("\"a\"", "{\"id\":1}")
                + LINE);
    assertThat(found.events, hasSize(1));
    assertThat(
        found.rejects,
        contains(
            is("1 malformed: the line is not JSON: Unexpected end-of-input"),
            is("2 malformed: the line is not a JSON object"),
            is("3 malformed: the line holds more than one JSON value"),
            startsWith("4 malformed: the JSON nests deeper"),
            is("5 malformed: the object has two values for visitor_id"),
            startsWith("6 bad_value")));
  }

  @Test
  void aKeyThatNoLineHasIsRefusedIfEssentialOrMistyped() throws IOException {
    assertThat(refusal(LINE.replace("visitor_id", "who")), containsString("no column visitor_id"));
    assertThat(
        refusal(LINE.replace("}", ",\"amount\":1}"), "columns", "revenue:amont"),
        containsString("Did you mean amount?"));
    assertThat(
        read(LINE, "columns", "revenue:amount").warnings,
        contains(containsString("no column amount")));
  }

  @Test
  void refusesAnArray() {
    assertThat(refusal("[\n" + LINE + "]"), containsString("one object a line"));
  }

  @Test
  void parsesOneMessageAsItDoesALine() throws IOException {
    JsonLineParser parser = new JsonLineParser(ReadTable.settings(), warning -> {});
    assertThat(read(LINE).events, contains(parser.parse(LINE)));
    assertThrows(BadRowException.class, () -> parser.parse(""));
  }

  private String refusal(String text, String... flags) {
    return assertThrows(UnusableInputException.class, () -> read(text, flags)).getMessage();
  }

  private ReadTable read(String text, String... flags) throws IOException {
    return ReadTable.of(Format.JSONL, Files.writeString(folder.resolve("day.jsonl"), text), flags);
  }
}
