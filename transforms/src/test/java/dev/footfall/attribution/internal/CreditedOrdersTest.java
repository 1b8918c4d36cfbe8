package dev.footfall.attribution.internal;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.is;

import dev.footfall.attribution.Conversion;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.touch.Tags;
import dev.footfall.touch.TrafficSource;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CreditedOrdersTest {
  private static final int CAMPAIGNS = CreditedOrders.MOST_STOPS / 4;
  private static final long MEMORY = 10;
  private static final Cause CAUSE =
      new Cause(
          new Journey(
              IntStream.range(0, CAMPAIGNS)
                  .mapToObj(
                      n ->
                          new Journey.Stop(
                              new Tags("c" + n, null, null), 1, n == CAMPAIGNS - 1, n == 0, 1))
                  .toList()),
          null,
          null,
          null,
          "ann",
          false);

  @Test
  void pastTheLimitTheOldestOrderKeepsItsLastTouchAndItsBuyer() {
    CreditedOrders before = new CreditedOrders(MEMORY);
    IntStream.range(0, 4).forEach(n -> before.remember(order(n), n, CAUSE));
    Encoder state = new Encoder();
    before.save(state);
    CreditedOrders after = new CreditedOrders(MEMORY);
    after.restore(new Decoder(state.array()), 2);
    after.remember(order(4), 4, CAUSE);

    assertThat(before.causeOf(order(0)), is(CAUSE));
    Cause oldest = after.causeOf(order(0));
    assertThat(oldest.userId(), is("ann"));
    assertThat(
        oldest.journey().stops(),
        contains(new Journey.Stop(new Tags("c0", null, null), 1, true, true, 1)));
    assertThat(after.causeOf(order(1)), is(CAUSE));
  }

  @Test
  void ordersThatAreForgottenMakeRoom() {
    CreditedOrders orders = new CreditedOrders(MEMORY);
    IntStream.range(0, 4).forEach(n -> orders.remember(order(n), n, CAUSE));
    orders.remember(order(3), 3, CAUSE);
    orders.advanceTo(MEMORY + 1);
    orders.remember(order(4), MEMORY + 1, CAUSE);

    assertThat(orders.causeOf(order(0)), is(Cause.UNKNOWN));
    assertThat(orders.causeOf(order(1)), is(CAUSE));
  }

  private static Conversion order(int number) {
    return new Conversion(
        "id",
        "shop",
        "v",
        "v",
        null,
        Instant.EPOCH,
        LocalDateTime.of(1970, 1, 1, 0, 0),
        "o" + number,
        null,
        BigDecimal.TEN,
        null,
        false,
        TrafficSource.DIRECT,
        null,
        null,
        null,
        List.of(),
        List.of());
  }
}
