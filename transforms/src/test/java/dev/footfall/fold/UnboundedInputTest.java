package dev.footfall.fold;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.not;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import dev.footfall.adobe.ParseHits;
import dev.footfall.attribution.Attribute;
import dev.footfall.codec.CodecCoder;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.dedup.Deduplicate;
import dev.footfall.event.Event;
import dev.footfall.event.EventCodec;
import dev.footfall.event.Rejection;
import dev.footfall.event.Visitor;
import dev.footfall.event.internal.Micros;
import dev.footfall.fold.internal.RuleChain;
import dev.footfall.sample.SampleVisitors;
import dev.footfall.session.Sessionize;
import dev.footfall.source.RawRecord;
import dev.footfall.source.internal.SourceSettings;
import dev.footfall.tabular.internal.JsonLineParser;
import dev.footfall.testing.AdobeFeed;
import dev.footfall.testing.Row;
import dev.footfall.testing.TableFile;
import dev.footfall.testing.Traffic;
import dev.footfall.uniques.ApproximateUniques;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.testing.PAssert;
import org.apache.beam.sdk.testing.TestStream;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.Reify;
import org.apache.beam.sdk.transforms.WithFailures;
import org.apache.beam.sdk.transforms.windowing.FixedWindows;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TimestampedValue;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.joda.time.Instant;
import org.junit.jupiter.api.Test;

/** Every public transform on a stream, beside the same rules over the sorted events. */
class UnboundedInputTest {
  private static final long LATENESS_MILLIS = 60_000;
  private static final Instant NOON = Instant.parse("2026-03-01T12:00:00Z");

  private final Pipeline pipeline = Pipeline.create();

  @Test
  void chainedAndFusedTransformsGiveWhatTheSortedEventsGive() {
    List<Event> events = new ArrayList<>(eventsOf(Traffic.table().withHits(100).withDays(1)));
    events.add(Iterables.getLast(events));
    events.add(1, events.get(0));
    Rule[] rules = {
      Deduplicate.create().rule(), Sessionize.create().rule(), Attribute.create().rule()
    };
    Sorted expected = new Sorted(List.of(rules), events);
    assertThat(expected.get(Attribute.CREDITS), not(empty()));
    assertThat(expected.get(Deduplicate.DUPLICATES), not(empty()));

    PCollection<Event> stream = pipeline.apply(arriving(events));
    Folded sessions = stream.apply(Deduplicate.create()).apply(Sessionize.create());
    Folded credited = sessions.events().apply(Attribute.create());
    Folded fused = stream.apply(FoldVisitors.of(rules));

    for (Folded folded : List.of(sessions, fused)) {
      PAssert.that(folded.get(Sessionize.SESSIONS))
          .containsInAnyOrder(expected.get(Sessionize.SESSIONS));
    }
    for (Folded folded : List.of(credited, fused)) {
      PAssert.that(folded.events()).containsInAnyOrder(expected.events);
      PAssert.that(folded.get(Attribute.CONVERSIONS))
          .containsInAnyOrder(expected.get(Attribute.CONVERSIONS));
      PAssert.that(folded.get(Attribute.CREDITS))
          .containsInAnyOrder(expected.get(Attribute.CREDITS));
    }
    pipeline.run().waitUntilFinish();
  }

  @Test
  void aSessionIsStampedWithTheTimeItClosedAndALateEventIsSetAside() {
    Folded folded =
        pipeline
            .apply(
                TestStream.create(EventCodec.coder())
                    .addElements(stamped("ann", 5), stamped("ann", 0))
                    .advanceWatermarkTo(minute(10))
                    .addElements(stamped("ann", 9), stamped("bob", 2))
                    .advanceWatermarkTo(minute(600))
                    .advanceWatermarkToInfinity())
            .apply(Sessionize.create());

    PAssert.that(
            folded
                .get(Sessionize.SESSIONS)
                .apply(Reify.timestamps())
                .apply(
                    MapElements.into(TypeDescriptors.strings())
                        .via(
                            closed -> closed.getValue().events() + " at " + closed.getTimestamp())))
        .containsInAnyOrder("2 at " + minute(35));
    PAssert.that(folded.late())
        .containsInAnyOrder(stamped("ann", 9).getValue(), stamped("bob", 2).getValue());
    pipeline.run().waitUntilFinish();
  }

  @Test
  void stateLastsUntilTheRulesDeadlineAndNoLonger() {
    Folded folded =
        pipeline
            .apply(
                TestStream.create(EventCodec.coder())
                    .addElements(stamped("ann", 0))
                    .advanceWatermarkTo(minute(5))
                    .addElements(stamped("ann", 6))
                    .advanceWatermarkTo(minute(7))
                    .advanceWatermarkTo(minute(20))
                    .addElements(stamped("ann", 21))
                    .advanceWatermarkToInfinity())
            .apply(FoldVisitors.of(new ReportsRestoredState()));

    PAssert.that(folded.get(ReportsRestoredState.RESTORED))
        .containsInAnyOrder(stamped("ann", 6).getValue());
    pipeline.run().waitUntilFinish();
  }

  @Test
  void windowedInputIsRefused() {
    PCollection<Event> windowed = pipeline.apply(arriving(List.of())).apply(hours());
    Exception refusal =
        assertThrows(IllegalArgumentException.class, () -> windowed.apply(Sessionize.create()));
    assertThat(refusal.getMessage(), containsString("global window"));
  }

  @Test
  void boundedInputInWindowsIsRefusedToo() {
    PCollection<Event> windowed = pipeline.apply(Create.empty(EventCodec.coder())).apply(hours());
    Exception refusal =
        assertThrows(IllegalArgumentException.class, () -> windowed.apply(Sessionize.create()));
    assertThat(refusal.getMessage(), containsString("global window"));
  }

  @Test
  void sortingSamplingAndCountingWorkWindowByWindow() {
    PCollection<Event> stream =
        pipeline
            .apply(
                TestStream.create(EventCodec.coder())
                    .addElements(stamped("ann", 30), stamped("bob", 20), stamped("ann", 10))
                    .advanceWatermarkTo(minute(61))
                    .addElements(stamped("ann", 70))
                    .advanceWatermarkToInfinity())
            .apply(SampleVisitors.of(1))
            .apply(hours());

    PAssert.that(
            stream
                .apply(KeyByVisitor.create())
                .apply(SortByTime.create())
                .apply(
                    MapElements.into(TypeDescriptors.strings())
                        .via(
                            group ->
                                group.getKey().key()
                                    + Streams.stream(group.getValue())
                                        .map(event -> event.localTime().toLocalTime())
                                        .toList())))
        .containsInAnyOrder("ann[12:10, 12:30]", "bob[12:20]", "ann[13:10]");
    PAssert.that(
            stream
                .apply("Ids", MapElements.into(TypeDescriptors.strings()).via(Event::visitorId))
                .apply(ApproximateUniques.globally())
                .apply(
                    "Sizes",
                    MapElements.into(TypeDescriptors.longs())
                        .via(sketch -> Math.round(sketch.estimate()))))
        .containsInAnyOrder(2L, 1L);
    pipeline.run().waitUntilFinish();
  }

  @Test
  void hitsAreParsedAsTheyCome() {
    AdobeFeed feed = AdobeFeed.create();
    byte[] hit = feed.line(Row.hit("1:2", java.time.Instant.EPOCH.plusSeconds(1_800_000_000)));
    WithFailures.Result<PCollection<Event>, Rejection> parsed =
        pipeline
            .apply(
                TestStream.create(CodecCoder.of(RawRecord.CODEC))
                    .addElements(
                        RawRecord.of("hits/0", 0, hit), RawRecord.of("hits/0", 1, new byte[] {'x'}))
                    .advanceWatermarkToInfinity())
            .apply(ParseHits.withColumns(feed.columns()));

    PAssert.that(
            parsed
                .output()
                .apply("Ids", MapElements.into(TypeDescriptors.strings()).via(Event::visitorId)))
        .containsInAnyOrder("1:2");
    PAssert.that(
            parsed
                .failures()
                .apply("Offsets", MapElements.into(TypeDescriptors.longs()).via(Rejection::line)))
        .containsInAnyOrder(1L);
    pipeline.run().waitUntilFinish();
  }

  private static Window<Event> hours() {
    return Window.into(FixedWindows.of(org.joda.time.Duration.standardHours(1)));
  }

  private static Instant minute(int afterNoon) {
    return NOON.plus(org.joda.time.Duration.standardMinutes(afterNoon));
  }

  private static TimestampedValue<Event> stamped(String visitor, int afterNoon) {
    Row row = Row.event(visitor, java.time.Instant.ofEpochMilli(minute(afterNoon).getMillis()));
    return TimestampedValue.of(eventsOf(List.of(row)).get(0), minute(afterNoon));
  }

  private static List<Event> eventsOf(Iterable<Row> rows) {
    JsonLineParser parser = new JsonLineParser(SourceSettings.of(Map.of()), warning -> {});
    return Streams.stream(rows)
        .map(TableFile.jsonLines()::line)
        .map(line -> parser.parse(new String(line, UTF_8)))
        .toList();
  }

  /** A few at a time, each few backwards, with the watermark a minute behind the newest. */
  private static TestStream<Event> arriving(List<Event> events) {
    TestStream.Builder<Event> stream = TestStream.create(EventCodec.coder());
    long newest = 0;
    for (List<Event> some : Lists.partition(events, 25)) {
      List<TimestampedValue<Event>> stamped =
          Lists.reverse(some).stream()
              .map(
                  event ->
                      TimestampedValue.of(event, Instant.ofEpochMilli(event.time().toEpochMilli())))
              .toList();
      newest = Math.max(newest, stamped.get(0).getTimestamp().getMillis());
      @SuppressWarnings("unchecked") // Beam takes only varargs.
      TimestampedValue<Event>[] rest = stamped.stream().skip(1).toArray(TimestampedValue[]::new);
      stream = stream.addElements(stamped.get(0), rest);
      stream = stream.advanceWatermarkTo(Instant.ofEpochMilli(newest - LATENESS_MILLIS));
    }
    return stream.advanceWatermarkToInfinity();
  }

  /** What rules give when each visitor's events are folded in one go. */
  private static final class Sorted implements Emitter {
    final List<Event> events = new ArrayList<>();
    private final Map<Outlet<?>, List<Object>> results = new HashMap<>();

    Sorted(List<Rule> rules, List<Event> all) {
      Map<Visitor, RuleChain> chains = new HashMap<>();
      all.stream()
          .sorted(Comparator.comparing(Sorted::body, Arrays::compareUnsigned))
          .forEach(
              event ->
                  chains
                      .computeIfAbsent(
                          event.visitor(), visitor -> new RuleChain(rules, visitor, this))
                      .add(event));
      chains.values().forEach(chain -> chain.advanceTo(Fold.END));
    }

    private static byte[] body(Event event) {
      Encoder out = new Encoder();
      EventCodec.encodeBody(event, out);
      return out.toByteArray();
    }

    @SuppressWarnings("unchecked") // Each list holds what its outlet was given.
    <T> List<T> get(Outlet<T> outlet) {
      return (List<T>) results.getOrDefault(outlet, List.of());
    }

    @Override
    public void pass(Event event) {
      events.add(event);
    }

    @Override
    public <T> void emit(Outlet<T> outlet, T value) {
      results.computeIfAbsent(outlet, absent -> new ArrayList<>()).add(value);
    }
  }

  /** Holds something for ten minutes after an event, and emits the events that found it stored. */
  private record ReportsRestoredState() implements Rule {
    static final Outlet<Event> RESTORED = new Outlet<>("restored", EventCodec.INSTANCE);

    @Override
    public List<Outlet<?>> outlets() {
      return List.of(RESTORED);
    }

    @Override
    public Fold start(Visitor visitor, Emitter out) {
      return new Fold() {
        private long deadline = END;
        private boolean restored;

        @Override
        public void add(Event event) {
          deadline = event.timeMicros() + Micros.HOUR / 6;
          if (restored) {
            out.emit(RESTORED, event);
          }
        }

        @Override
        public void advanceTo(long time) {
          deadline = deadline <= time ? END : deadline;
        }

        @Override
        public long deadline() {
          return deadline;
        }

        @Override
        public void save(Encoder state) {
          state.writeLong(deadline);
        }

        @Override
        public void restore(Decoder state, int version) {
          deadline = state.readLong();
          restored = true;
        }
      };
    }
  }
}
