package dev.footfall.order;

import static java.util.stream.Collectors.joining;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;

import com.google.common.base.Splitter;
import dev.footfall.event.Event;
import dev.footfall.event.EventKind;
import dev.footfall.event.OrderPart;
import dev.footfall.event.Visitor;
import dev.footfall.fold.RuleTrial;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * One order id's rows, each written as its minute, visitor and revenue, with a gap of 30 and a
 * refund window of 1,000. Each comes out as the visitor whose row it then is, or as a copy.
 */
class MatchOrdersTest {
  private static final long MINUTE = 60_000_000;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0 a 9, 1 - 9, 2 b 9           | a, COPY, COPY         | 0
          0 - 9, 0 a 9                  | a, COPY               | 0
          0 - 9, 30 a 9, 40 - -2        | null, a, COPY_FOUND, a | 0
          0 - 9, 31 a 9, 40 a -2        | null, COPY, null      | 0
          0 - 9, 1 a 4, 2 a 5           | null, a, a, COPY_FOUND | 0
          0 - 9, 1 - -2, 2 a 9          | null, null, COPY      | 0
          0 - 9, 1 a -                  | null, COPY            | 0
          0 - 9, 1 a -, 2 a 9           | null, COPY, a, COPY_FOUND | 0
          0 a -, 1 - 9                  | a, a                  | 0
          0 a 9, 50 b -2, 60 - -2       | a, a, a               | 0
          0 a 9, 50 a -2, 60 b 9        | a, a, COPY            | 0
          0 a 9, 1 b 8, 2 b -1          | a, b, b               | 1
          0 a 9, 1 b 9, 50 b 3          | a, COPY, a            | 0
          0 b -2, 1 a 9                 | b, a                  | 0
          0 a 9, 1000 b 9, 1001 c 9     | a, COPY, c            | 0
          """)
  void saysWhoseEachRowIs(String rows, String expected, int conflicts) {
    RuleTrial trial =
        RuleTrial.of(
            MatchOrders.create().withRefundWindow(Duration.ofMinutes(1000)).rule(),
            new Visitor("default", "1", false),
            Splitter.on(", ").splitToStream(rows).map(MatchOrdersTest::eventOf).toList());
    assertThat(
        trial.passed().stream().map(MatchOrdersTest::spell).collect(joining(", ")), is(expected));
    assertThat(trial.emitted(), hasSize(conflicts));
  }

  private static Event eventOf(String row) {
    List<String> cells = Splitter.on(' ').splitToList(row);
    return Event.atMicros(Long.parseLong(cells.get(0)) * MINUTE)
        .visitorId(cells.get(1).equals("-") ? null : cells.get(1))
        .kind(EventKind.CONVERSION)
        .orderId("1")
        .revenue(cells.get(2).equals("-") ? null : new BigDecimal(cells.get(2)))
        .build();
  }

  private static String spell(Event row) {
    OrderPart part = row.orderPart();
    return part == null ? String.valueOf(row.visitorId()) : part.role().name();
  }
}
