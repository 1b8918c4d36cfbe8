package dev.footfall.person;

import static java.util.stream.Collectors.joining;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import com.google.common.base.Splitter;
import dev.footfall.event.Event;
import dev.footfall.event.KnownUser;
import dev.footfall.event.Visitor;
import dev.footfall.fold.RuleTrial;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * One device's events, each written as its minute and user, with a gap of 30 and a memory of 1,000.
 * A known user has a question mark once a later login could overrule it.
 */
class IdentifyPeopleTest {
  private static final long MINUTE = 60_000_000;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0 -, 1 ann, 31 -, 32 -             | -, -, ann, ann?   | ann
          0 ann, 1 ann, 2 bob, 3 -, 4 ann    | -, -, -, bob, -   | ann bob ann
          0 ann, 1000 -, 2000 -, 3001 -      | -, ann?, ann?, -  | ann
          0 ann, 1001 ann                    | -, -              | ann ann
          0 ann, 1 refund, 2 -               | -, -, ann         | ann
          0 ann, 900 office, 901 -           | -, -, ann?        | ann
          0 ann, 900 office, 1001 -          | -, -, -           | ann
          """)
  void remembersTheLatestLogin(String events, String known, String changes) {
    RuleTrial trial =
        RuleTrial.of(
            IdentifyPeople.create().withMemory(Duration.ofMinutes(1000)).rule(),
            new Visitor("default", "v", true),
            Splitter.on(", ").splitToStream(events).map(IdentifyPeopleTest::eventOf).toList());
    assertThat(
        trial.passed().stream().map(IdentifyPeopleTest::spell).collect(joining(", ")), is(known));
    assertThat(
        trial.emitted().stream()
            .filter(Identity.class::isInstance)
            .map(change -> ((Identity) change).userId())
            .collect(joining(" ")),
        is(changes));
  }

  /** A clerk signs both a "refund" and a row that the "office" sent for this visitor. */
  private static Event eventOf(String text) {
    List<String> cells = Splitter.on(' ').splitToList(text);
    Event.Builder event = Event.atMicros(Long.parseLong(cells.get(0)) * MINUTE).visitorId("v");
    return switch (cells.get(1)) {
      case "-" -> event.build();
      case "refund" -> event.userId("clerk").revenue(BigDecimal.ONE.negate()).build();
      case "office" -> event.userId("clerk").build().givenTo("v");
      default -> event.userId(cells.get(1)).build();
    };
  }

  private static String spell(Event event) {
    KnownUser known = event.knownUser();
    return known == null ? "-" : known.userId() + (known.isRecent() ? "" : "?");
  }
}
