package dev.footfall.retention;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;

import dev.footfall.event.Event;
import dev.footfall.fold.Rule;
import dev.footfall.fold.RuleTrial;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RetentionRuleTest {
  @Test
  void aVisitorReturnsOnceAPeriodAndIsNewAfterALongSilence() {
    Rule rule = Retention.by(CalendarPeriod.MONTH).rule(Duration.ofDays(90));
    List<Event> events =
        Stream.of("2025-12-31", "2026-01-01", "2026-01-31", "2026-03-01", "2026-09-09")
            .map(day -> Event.at(Instant.parse(day + "T09:00:00Z")).visitorId("v").build())
            .toList();

    assertThat(
        RuleTrial.of(rule, events.get(0).visitor(), events).emitted(),
        contains(back("2025-12", 0), back("2025-12", 1), back("2025-12", 3), back("2026-09", 0)));
  }

  private static Return back(String cohort, int period) {
    return new Return("default", "v", LocalDate.parse(cohort + "-01"), period);
  }
}
