package dev.footfall.funnel;

import static java.util.Objects.requireNonNull;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.is;

import dev.footfall.event.Event;
import dev.footfall.fold.RuleTrial;
import dev.footfall.funnel.internal.Furthest;
import dev.footfall.trail.internal.Moment;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class FunnelRuleTest {
  private static final Instant START = Instant.parse("2026-03-01T09:00:00Z");

  @Test
  void everyAttemptEndsWhenItIsCompleteOrItsWindowHasPassed() {
    Funnel funnel =
        Funnel.from(event -> "A".equals(event.name()))
            .then(event -> "B".equals(event.name()))
            .then(event -> "C".equals(event.name()))
            .within(Duration.ofSeconds(5));
    List<Event> events = List.of(at(0, "A"), at(1, "A"), at(2, "B"), at(3, "A"), at(6, "C"));

    RuleTrial trial = RuleTrial.of(funnel.rule(), events.get(0).visitor(), events);

    assertThat(trial.emitted(), contains(attempt(0, 2), attempt(1, 2, 6), attempt(3)));
    assertThat(trial.passed(), is(events));
  }

  /** Work in their square would take hours. */
  @Test
  void aMillionEventsAtOneInstantAllBeginAttempts() {
    List<Moment> trail =
        new ArrayList<>(Collections.nCopies(1_000_000, new Moment(0, 0, 0b011, 2, 0, null, null)));
    trail.add(new Moment(0, 0, 0b100, 3, 0, null, null));

    assertThat(requireNonNull(new Furthest(3, 0).of(trail, 0, 0)).reached(), is(3));
  }

  private static Event at(int second, String name) {
    return Event.at(START.plusSeconds(second)).visitorId("v").name(name).build();
  }

  private static Attempt attempt(int... seconds) {
    return new Attempt(
        "default",
        "v",
        LocalDate.of(2026, 3, 1),
        Arrays.stream(seconds).mapToObj(START::plusSeconds).toList());
  }
}
