package dev.footfall.pipelines;

import static dev.footfall.pipelines.CommandResult.lines;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.hasItems;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.footfall.attribution.Attribute;
import dev.footfall.dedup.Deduplicate;
import dev.footfall.event.Event;
import dev.footfall.fold.Figure;
import dev.footfall.fold.Folded;
import dev.footfall.order.MatchOrders;
import dev.footfall.person.IdentifyPeople;
import dev.footfall.sample.SampleVisitors;
import dev.footfall.session.Sessionize;
import dev.footfall.source.ReadEvents;
import dev.footfall.testing.AdobeFeed;
import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.Row;
import dev.footfall.testing.TableFile;
import dev.footfall.testing.Traffic;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.testing.PAssert;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The public transforms, each with its own shuffle, give what the fused job gives. */
class ChainedTransformsTest {
  @TempDir Path in;
  @TempDir Path out;

  private final Pipeline pipeline = Pipeline.create();

  private static <T> void assertSame(
      PCollection<T> results, SerializableFunction<T, String> describe, List<String> expected) {
    assertThat(expected, not(empty()));
    PAssert.that(results.apply(MapElements.into(TypeDescriptors.strings()).via(describe)))
        .containsInAnyOrder(expected);
  }

  private static String line(Object... values) {
    return Stream.of(values).map(String::valueOf).collect(Collectors.joining(" "));
  }

  @ParameterizedTest
  @CsvSource({"format, excel", "timeZone, Paris", "encoding, latin-0", "sessionGap, 5m"})
  void aWrongSettingIsRefusedWhereItIsSet(String flag, String value) {
    ReadEvents read = ReadEvents.from("feed");
    assertThat(
        assertThrows(IllegalArgumentException.class, () -> read.with(flag, value)).getMessage(),
        containsString(flag));
  }

  @Test
  void theChainGivesWhatAnalyzeGives() throws IOException {
    AdobeFeed.create().write(in, Traffic.adobe().withHits(1_000));
    OutputFolder fused = CommandResult.output("analyze", in, out, "--sample=0.8");

    Folded sessions =
        read().apply(SampleVisitors.of(0.8)).apply(Deduplicate.create()).apply(Sessionize.create());

    assertSameResults(sessions, sessions.events().apply(Attribute.create()), fused);
  }

  @Test
  void theChainWithOrdersAndPeopleGivesWhatAnalyzeGives() throws IOException {
    TableFile.csv().write(in.resolve("events.csv"), sharedDevicesAndOrders());
    OutputFolder fused = CommandResult.output("analyze", in, out);

    Folded people =
        read()
            .apply(MatchOrders.create())
            .events()
            .apply(Deduplicate.create())
            .apply(IdentifyPeople.create());
    Folded sessions = people.events().apply(Sessionize.create());
    Folded credits = sessions.events().apply(Attribute.create().acrossDevices());

    assertSame(
        people.get(IdentifyPeople.IDENTITIES),
        one -> line(one.visitorId(), one.userId()),
        lines(fused, "SELECT visitor_id, user_id FROM identities"));
    assertSame(
        sessions.get(Sessionize.SESSIONS),
        one -> line(one.sessionId(), one.personId()),
        lines(fused, "SELECT session_id, person_id FROM sessions"));
    assertSame(
        credits.get(Attribute.CONVERSIONS),
        one -> line(one.conversionId(), one.visitorId(), one.personId()),
        lines(fused, "SELECT conversion_id, visitor_id, person_id FROM conversions"));
    PAssert.that(
            credits
                .get(Figure.OUTLET)
                .apply(MapElements.into(TypeDescriptors.strings()).via(Figure::name)))
        .satisfies(
            names -> {
              assertThat(names, hasItems(Attribute.COPIED_REVENUE, Attribute.CROSS_DEVICE_REVENUE));
              return null;
            });
    assertSameResults(sessions, credits, fused);
  }

  /** So few devices, users and order ids that they meet in every way. */
  private static List<Row> sharedDevicesAndOrders() {
    Random random = new Random(1);
    Instant start = Instant.parse("2026-03-01T00:00:00Z");
    List<Row> rows = new ArrayList<>();
    for (int minute = 0; minute < 1_500; minute++) {
      int home = random.nextInt(20);
      String device = random.nextInt(8) == 0 ? null : home + "-" + random.nextInt(3);
      Row row =
          Row.event(device, start.plusSeconds(60L * minute))
              .with("event_id", minute)
              .with("user_id", random.nextInt(6) == 0 ? home + "u" + random.nextInt(2) : null)
              .with("campaign", random.nextInt(3) == 0 ? "c" + random.nextInt(4) : null);
      if (random.nextInt(4) == 0) {
        row =
            row.with("kind", "conversion")
                .with("order_id", home + "o" + random.nextInt(8))
                .with("revenue", List.of(20, 20, 30, -10).get(random.nextInt(4)));
      }
      rows.addAll(Collections.nCopies(minute % 50 == 0 ? 2 : 1, row));
    }
    return rows;
  }

  private PCollection<Event> read() {
    return pipeline.apply(ReadEvents.from(in.toString())).output();
  }

  private void assertSameResults(Folded sessions, Folded credits, OutputFolder fused) {
    assertSame(
        credits.events(),
        event -> line(event.key(), event.sessionId()),
        lines(fused, "SELECT event_key, session_id FROM events"));
    assertSame(
        sessions.get(Sessionize.SESSIONS),
        one -> line(one.sessionId(), one.events(), one.exitPage(), one.campaign(), one.orders()),
        lines(fused, "SELECT session_id, events, exit_page, campaign, orders FROM sessions"));
    assertSame(
        credits.get(Attribute.CONVERSIONS),
        one -> line(one.conversionId(), one.sessionId(), one.revenue()),
        lines(fused, "SELECT conversion_id, session_id, revenue::TEXT FROM conversions"));
    assertSame(
        credits.get(Attribute.CREDITS),
        one ->
            line(
                one.conversionId(),
                one.model().label(),
                one.campaign(),
                one.channel(),
                Math.round(one.revenue() * 1e6)),
        lines(
            fused,
            "SELECT conversion_id, model, campaign, channel, floor(revenue * 1e6 + 0.5)::BIGINT FROM attribution"));
    assertThat(pipeline.run().waitUntilFinish(), is(PipelineResult.State.DONE));
  }
}
