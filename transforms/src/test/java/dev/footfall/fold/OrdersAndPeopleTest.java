package dev.footfall.fold;

import dev.footfall.attribution.Attribute;
import dev.footfall.attribution.Model;
import dev.footfall.event.Event;
import dev.footfall.event.EventCodec;
import dev.footfall.event.EventKind;
import dev.footfall.order.MatchOrders;
import dev.footfall.person.IdentifyPeople;
import dev.footfall.session.Sessionize;
import java.math.BigDecimal;
import java.util.List;
import java.util.Set;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.testing.PAssert;
import org.apache.beam.sdk.testing.TestStream;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TimestampedValue;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.joda.time.Duration;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The stages by order and by person, as transforms, in a batch and in a stream. */
class OrdersAndPeopleTest {
  private static final Instant MORNING = Instant.parse("2026-03-01T06:00:00Z");

  /**
   * Ann's phone hands its touch on only at minute 340, when no other user has signed in, and her
   * desktop its order at minute 350. Bob does nothing but sign in twice.
   */
  private static final List<Event> EVENTS =
      List.of(
          at(0, "phone").userId("ann").build(),
          at(1, "tablet").userId("bob").build(),
          at(2, "laptop").userId("bob").build(),
          at(310, "phone").campaign("spring").build(),
          order(320, "desktop", 100).userId("ann").build(),
          order(325, null, 100).build(),
          at(340, "guest").campaign("summer").build(),
          order(350, "guest", 7).orderId("B").build(),
          order(500, null, -30).build());

  private final Pipeline pipeline =
      Pipeline.create(PipelineOptionsFactory.fromArgs("--stableUniqueNames=ERROR").create());

  @ParameterizedTest(name = "stream {0}, one shuffle by visitor {1}")
  @CsvSource({"false, false", "false, true", "true, false", "true, true"})
  void aPhonesTouchEarnsTheDesktopsOrderOnceAndBearsItsRefund(boolean isStream, boolean isFused) {
    PTransform<PBegin, PCollection<Event>> read =
        isStream ? stream() : Create.of(EVENTS).withCoder(EventCodec.coder());
    PCollection<Event> matched = pipeline.apply(read).apply(MatchOrders.create()).events();
    Attribute attribute = Attribute.create().withModels(Set.of(Model.LINEAR)).acrossDevices();

    Folded credited =
        isFused
            ? matched.apply(
                FoldVisitors.of(
                        IdentifyPeople.create().rule(),
                        Sessionize.create().rule(),
                        attribute.rule())
                    .thenByPerson(attribute.personRule()))
            : matched
                .apply(IdentifyPeople.create())
                .events()
                .apply(Sessionize.create())
                .events()
                .apply(attribute);

    PAssert.that(
            credited
                .get(Attribute.CREDITS)
                .apply(
                    "Credits",
                    MapElements.into(TypeDescriptors.strings())
                        .via(one -> one.visitorId() + " " + one.campaign() + " " + one.revenue())))
        .containsInAnyOrder("desktop spring 100.0", "desktop spring -30.0", "guest summer 7.0");
    PAssert.that(
            credited
                .get(Figure.OUTLET)
                .apply(
                    "Figures",
                    MapElements.into(TypeDescriptors.strings())
                        .via(figure -> figure.name() + " " + figure.amount().intValue())))
        .containsInAnyOrder(
            "copied_revenue 100",
            "cross_device_revenue 100",
            "cross_device_revenue -30",
            "people_on_several_devices 1",
            "people_on_several_devices 1");
    PAssert.that(credited.late()).empty();
    pipeline.run().waitUntilFinish();
  }

  /** The watermark is as far on as it can be: at each event's time, before that comes. */
  private static TestStream<Event> stream() {
    TestStream.Builder<Event> stream = TestStream.create(EventCodec.coder());
    for (Event event : EVENTS) {
      Instant time = Instant.ofEpochMilli(event.time().toEpochMilli());
      stream = stream.advanceWatermarkTo(time).addElements(TimestampedValue.of(event, time));
    }
    return stream.advanceWatermarkToInfinity();
  }

  private static Event.Builder at(int minute, @Nullable String device) {
    return Event.atMicros(MORNING.plus(Duration.standardMinutes(minute)).getMillis() * 1_000)
        .account("shop")
        .visitorId(device)
        .kind(EventKind.PAGE_VIEW);
  }

  private static Event.Builder order(int minute, @Nullable String device, int revenue) {
    return at(minute, device)
        .kind(EventKind.CONVERSION)
        .orderId("A")
        .revenue(BigDecimal.valueOf(revenue));
  }
}
