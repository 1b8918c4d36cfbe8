package dev.footfall.fold;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import com.google.common.collect.Streams;
import dev.footfall.event.Event;
import dev.footfall.event.EventCodec;
import dev.footfall.event.VisitPosition;
import java.time.Instant;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.testing.PAssert;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.junit.jupiter.api.Test;

class SortByTimeTest {
  private static final Instant NOON = Instant.parse("2026-03-01T12:00:00Z");

  private static Event hit(String visitor, int seconds, int number) {
    return Event.at(NOON.plusSeconds(seconds))
        .visitorId(visitor)
        .visitPosition(new VisitPosition(NOON.getEpochSecond(), 1, number))
        .pageName(Integer.toString(number))
        .build();
  }

  private static PCollection<String> pages(PCollection<Event> events, SortByTime sort) {
    return events
        .apply(KeyByVisitor.create())
        .apply(sort)
        .apply(
            MapElements.into(TypeDescriptors.strings())
                .via(
                    group ->
                        group.getKey().key()
                            + Streams.stream(group.getValue()).map(Event::pageName).toList()));
  }

  @Test
  void sortsEachVisitorByTimeOrByPageNumber() {
    Pipeline pipeline = Pipeline.create();
    PCollection<Event> events =
        pipeline.apply(
            Create.of(
                    hit("ann", 5, 10),
                    hit("bob", 0, 1),
                    hit("ann", 5, 9),
                    hit("ann", 9, 2),
                    hit("ann", 5, 256))
                .withCoder(EventCodec.coder()));

    PAssert.that(pages(events, SortByTime.create()))
        .containsInAnyOrder("ann[9, 10, 256, 2]", "bob[1]");
    PAssert.that(pages(events, SortByTime.byVisitAndPage()))
        .containsInAnyOrder("ann[2, 9, 10, 256]", "bob[1]");
    assertThat(pipeline.run().waitUntilFinish(), is(PipelineResult.State.DONE));
  }
}
