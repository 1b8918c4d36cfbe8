package dev.footfall.event;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.nullValue;

import com.google.common.collect.ImmutableSet;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class StoredEventsTest {
  /** Those that have a column in the table of events, and those that rules set. */
  private static final ImmutableSet<String> NOT_IN_THE_REST =
      ImmutableSet.of(
          "account",
          "time",
          "offsetSeconds",
          "kind",
          "visitorId",
          "eventId",
          "userId",
          "sourceSessionId",
          "pageName",
          "pageUrl",
          "referrer",
          "campaign",
          "channel",
          "source",
          "name",
          "orderId",
          "productId",
          "quantity",
          "unitPrice",
          "revenue",
          "cost",
          "currency",
          "device",
          "country",
          "kept",
          "metrics",
          "sessionId",
          "orderPart",
          "knownUser",
          "attachment",
          "copy",
          "fingerprint",
          "sentByAnother",
          "madeByRule");

  private static final Event FULL =
      columns()
          .alsoPageView(true)
          .wholeOrder(List.of(new LineItem("hat", BigDecimal.ONE, null)))
          .mayBeCarried(true)
          .orderTotal(true)
          .insideReferrer(true)
          .ownTouchesOnly(true)
          .addedUserId("ann")
          .mayBeResent(true)
          .engagedTime(Duration.ofSeconds(3))
          .sourceFingerprint("abc")
          .pageView(new PageView("view", 5))
          .goal("signup")
          .visitPosition(new VisitPosition(1, 2, 3))
          .campaign("Spring")
          .tagsInLowerCase()
          .build();

  private static Event.Builder columns() {
    return Event.atMicros(9).kind(EventKind.CONVERSION).userId("ann").campaign("spring");
  }

  @Test
  void theColumnsAndTheRestGiveTheEventBack() {
    assertThat(StoredEvents.restore(columns().build(), StoredEvents.restOf(FULL)), is(FULL));
    assertThat(StoredEvents.restOf(columns().build()), nullValue());
  }

  /** A field that is added to the event must get a column that is read back, or join the rest. */
  @Test
  void thatCoversEveryField() throws IllegalAccessException {
    for (Field field : EventFields.class.getDeclaredFields()) {
      if (!Modifier.isStatic(field.getModifiers()) && !NOT_IN_THE_REST.contains(field.getName())) {
        assertThat(field.getName(), field.get(FULL.fields()), not(field.get(new EventFields())));
      }
    }
  }

  @Test
  void tagsGoBackToTheirCase() {
    Event written = StoredEvents.spelled(FULL, /* keepsCase= */ true);

    assertThat(written.campaign(), is("Spring"));
    assertThat(StoredEvents.spelled(written, /* keepsCase= */ false), is(FULL));
  }
}
