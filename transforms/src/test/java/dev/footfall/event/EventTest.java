package dev.footfall.event;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.everyItem;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.nullValue;

import java.time.Instant;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class EventTest {
  private final Event.Builder builder =
      Event.at(Instant.parse("2026-03-01T09:00:00Z")).visitorId("ann").pageName("home");

  @Test
  void aBuilderThatGoesOnLeavesWhatItBuiltAsItWas() {
    Event first = builder.build();
    long fingerprint = first.fingerprint();

    Event second = builder.pageName("cart").build();

    assertThat(first.pageName(), is("home"));
    assertThat(first.fingerprint(), is(fingerprint));
    assertThat(second.pageName(), is("cart"));
    assertThat(second.fingerprint(), is(not(fingerprint)));
  }

  @Test
  void aSessionIsGivenToACopyAndStaysThroughOtherChanges() {
    Event plain = builder.build();
    Event inSession = plain.withSessionId("s1");

    assertThat(plain.sessionId(), is(nullValue()));
    assertThat(inSession, is(not(plain)));
    assertThat(
        Stream.of(
                inSession.withVisitorId("bob"),
                inSession.givenTo("bob"),
                inSession.asCopy(1),
                inSession.toBuilder().pageName("cart").build())
            .map(Event::sessionId)
            .toList(),
        everyItem(is("s1")));
  }
}
