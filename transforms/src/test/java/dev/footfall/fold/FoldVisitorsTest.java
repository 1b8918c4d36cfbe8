package dev.footfall.fold;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.sameInstance;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.footfall.attribution.Attribute;
import dev.footfall.event.Event;
import dev.footfall.event.EventCodec;
import dev.footfall.event.EventKind;
import dev.footfall.event.internal.Micros;
import dev.footfall.session.Sessionize;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.runners.TransformHierarchy;
import org.apache.beam.sdk.testing.PAssert;
import org.apache.beam.sdk.testing.TestStream;
import org.apache.beam.sdk.transforms.Count;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.junit.jupiter.api.Test;

class FoldVisitorsTest {
  private static final long NOON = 20_000 * Micros.DAY + 12 * Micros.HOUR;

  private final Pipeline pipeline = Pipeline.create();

  @Test
  void aVisitorsEventsMeetInOrderThoughTheyFillManyBlocks() {
    List<Event> events = new ArrayList<>();
    List<String> expected = new ArrayList<>();
    for (String account : List.of("shop", "blog")) {
      for (String visitor : List.of("ann", "anna", "bob")) {
        for (int second = 0; second < 100; second++) {
          events.add(
              Event.atMicros(NOON + second * 1_000_000L)
                  .account(account)
                  .visitorId(visitor)
                  .kind(EventKind.PAGE_VIEW)
                  .pageName("p" + second)
                  .pageUrl("https://shop.example/" + "x".repeat(4_000))
                  .build());
        }
        expected.add(account + " " + visitor + " 100 p0 p99");
      }
    }
    Collections.shuffle(events, new Random(1));

    Folded folded =
        pipeline.apply(Create.of(events).withCoder(EventCodec.coder())).apply(Sessionize.create());

    PAssert.that(
            folded
                .get(Sessionize.SESSIONS)
                .apply(
                    MapElements.into(TypeDescriptors.strings())
                        .via(
                            one ->
                                "%s %s %d %s %s"
                                    .formatted(
                                        one.account(),
                                        one.visitorId(),
                                        one.events(),
                                        one.entryPage(),
                                        one.exitPage()))))
        .containsInAnyOrder(expected);
    PAssert.thatSingleton(folded.events().apply(Count.globally())).isEqualTo(600L);
    PAssert.that(folded.late()).empty();
    pipeline.run().waitUntilFinish();
  }

  @Test
  void aBatchUnpacksOnlyWhatIsAskedForAndThatOnce() {
    Folded folded = pipeline.apply(Create.empty(EventCodec.coder())).apply(Sessionize.create());
    int before = steps("").size();

    assertThat(folded.get(Sessionize.SESSIONS), is(sameInstance(folded.get(Sessionize.SESSIONS))));

    assertThat(steps(""), hasSize(before + 1));
    assertThat(steps("Unpack"), contains(containsString("outlet-sessions")));
  }

  @Test
  void aStreamKeepsTheStepNamesThatCheckpointsKnow() {
    pipeline
        .apply(TestStream.create(EventCodec.coder()).advanceWatermarkToInfinity())
        .apply("Mine", Sessionize.create());

    assertThat(
        steps("Mine"),
        contains("Mine/Fold/KeyByVisitor/Key/AddKeys/Map/ParMultiDo(Anonymous)", "Mine/Fold/Fold"));
  }

  @Test
  void resultsThatNoStageByPersonWouldTakeAreRefused() {
    PCollection<Event> events = pipeline.apply(Create.empty(EventCodec.coder()));
    FoldVisitors half = FoldVisitors.of(Attribute.create().acrossDevices().rule());

    Exception refusal = assertThrows(IllegalArgumentException.class, () -> events.apply(half));

    assertThat(refusal.getMessage(), containsString("thenByPerson"));
  }

  /** The full names of the pipeline's primitive steps that hold some text. */
  private List<String> steps(String text) {
    List<String> names = new ArrayList<>();
    pipeline.traverseTopologically(
        new Pipeline.PipelineVisitor.Defaults() {
          @Override
          public void visitPrimitiveTransform(TransformHierarchy.Node node) {
            names.add(node.getFullName());
          }
        });
    return names.stream().filter(name -> name.contains(text)).toList();
  }
}
