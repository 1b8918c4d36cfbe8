package dev.footfall.fold.internal;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.footfall.attribution.Attribute;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.dedup.Deduplicate;
import dev.footfall.event.Event;
import dev.footfall.event.EventKind;
import dev.footfall.event.Visitor;
import dev.footfall.fold.Emitter;
import dev.footfall.fold.Fold;
import dev.footfall.fold.Outlet;
import dev.footfall.fold.Rule;
import dev.footfall.mark.internal.VisitorDayRule;
import dev.footfall.session.Sessionize;
import dev.footfall.session.internal.SessionRule;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Telling the rules the time, and saving and restoring them, never changes what they emit. */
class RuleChainTest {
  private static final Visitor ANN = new Visitor(Event.DEFAULT_ACCOUNT, "ann", true);
  private static final long[] PAUSES_IN_MINUTES = {0, 0, 1, 1, 29, 30, 31, 60, 600, 1440, 4321};

  private static List<Rule> rules(int seed) {
    Duration lookback = Duration.ofDays(2);
    Attribute attribute =
        Attribute.create().withLookback(lookback).withViewWindow(Duration.ofHours(1));
    return List.of(
        Deduplicate.create().rule(),
        ((SessionRule) Sessionize.create().withOrderMemory(lookback).rule()).withMarks(),
        (seed % 3 == 0 ? attribute.withSessionLookback() : attribute).rule(),
        new VisitorDayRule());
  }

  private static List<Event> randomEvents(Random random) {
    List<Event> events = new ArrayList<>();
    Instant time = Instant.parse("2026-03-01T00:00:00Z");
    for (int i = 0; i < 300; i++) {
      time = time.plusSeconds(60 * PAUSES_IN_MINUTES[random.nextInt(PAUSES_IN_MINUTES.length)]);
      EventKind kind = EventKind.values()[random.nextInt(EventKind.values().length)];
      Event.Builder event =
          Event.at(time)
              .visitorId(ANN.key())
              .kind(kind)
              .eventId(sometimes(random))
              .sourceSessionId(sometimes(random))
              .campaign(sometimes(random))
              .mayBeCarried(random.nextInt(8) == 0);
      if (kind == EventKind.CONVERSION) {
        event.orderId(sometimes(random)).revenue(BigDecimal.valueOf(random.nextInt(-1, 4)));
      }
      events.addAll(Collections.nCopies(random.nextInt(10) == 0 ? 2 : 1, event.build()));
    }
    return events;
  }

  private static String sometimes(Random random) {
    return random.nextBoolean() ? "" : "v" + random.nextInt(3);
  }

  @Test
  void advancingAndRestoringAnywhereChangesNothing() {
    for (int seed = 0; seed < 60; seed++) {
      Random random = new Random(seed);
      List<Event> events = randomEvents(random);
      Recorder plain = new Recorder();
      RuleChain undisturbed = new RuleChain(rules(seed), ANN, plain);
      events.forEach(undisturbed::add);
      undisturbed.advanceTo(Fold.END);

      Recorder disturbed = new Recorder();
      RuleChain chain = new RuleChain(rules(seed), ANN, disturbed);
      long now = events.get(0).timeMicros();
      for (Event event : events) {
        if (random.nextBoolean()) {
          chain.advanceTo(
              random.nextBoolean()
                  ? event.timeMicros()
                  : random.nextLong(now, event.timeMicros() + 1));
        }
        if (random.nextBoolean()) {
          Encoder state = new Encoder();
          chain.save(state);
          chain = new RuleChain(rules(seed), ANN, disturbed);
          chain.restore(new Decoder(state.toByteArray()));
        }
        chain.add(event);
        now = event.timeMicros();
      }
      // Waking only at its deadlines, as a stream does, must empty it.
      for (int wakes = 0; chain.deadline() != Fold.END; wakes++) {
        assertThat(wakes, lessThan(1_000));
        chain.advanceTo(chain.deadline());
      }

      assertThat("seed " + seed, disturbed.seen, is(plain.seen));
    }
  }

  @Test
  void aVisitorHoldsAtMostTenThousandOpenSessions() {
    Recorder results = new Recorder();
    RuleChain chain = new RuleChain(List.of(Sessionize.create().rule()), ANN, results);

    for (int id = 0; id < 10_003; id++) {
      chain.add(Event.atMicros(id).visitorId(ANN.key()).sourceSessionId("s" + id).build());
    }

    assertThat(results.seen.stream().filter(List.class::isInstance).count(), is(3L));
  }

  private static final class Recorder implements Emitter {
    final Multiset<Object> seen = HashMultiset.create();

    @Override
    public void pass(Event event) {
      seen.add(event);
    }

    @Override
    public <T> void emit(Outlet<T> outlet, T value) {
      seen.add(List.of(outlet.name(), value));
    }
  }
}
