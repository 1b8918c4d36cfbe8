package dev.footfall.order.internal;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import com.google.common.base.Splitter;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.Event;
import dev.footfall.event.EventKind;
import dev.footfall.event.OrderPart;
import dev.footfall.event.Visitor;
import dev.footfall.fold.Fold;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * One order's rows, each written as its minute, product and revenue, with a gap of 30 and a refund
 * window of 1,000. The product "total" makes a row the order's total, and "whole" a whole order.
 */
class OrderLedgerTest {
  private static final long MINUTE = 60_000_000;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0 mug 5, 0 mug 5, 1 mug 5, 1 mug 5      | ORDER 5, ORDER 5, RELOAD 0, RELOAD 0
          0 mug 5, 1 mug 5, 1 pot 7               | ORDER 5, ORDER 5, ORDER 7
          0 mug 5, 30 pot 7, 31 cup 2             | ORDER 5, ORDER 7, AMENDMENT 2
          0 mug 5, 0 off -1, 9 mug 5, 9 off -1    | ORDER 5, ORDER -1, RELOAD 0, RELOAD 0
          0 mug 5, 10 mug -5                      | ORDER 5, AMENDMENT -5
          0 mug 8, 50 mug -4, 60 mug -4, 70 mug -4 | ORDER 8, AMENDMENT -4, AMENDMENT -4, REPEATED_REFUND 0
          0 - -, 45 - 100, 99 - -                 | ORDER 0, AMENDMENT 100, RELOAD 0
          0 mug 5, 45 - -                         | ORDER 5, RELOAD 0
          0 mug 5, 1000 mug 5, 1001 mug 5         | ORDER 5, RELOAD 0, ORDER 5
          0 mug -5, 1 pot -7, 50 mug -5, 60 mug 5 | LONE_REFUND -5, LONE_REFUND -7, REPEATED_REFUND 0, ORDER 5
          0 mug 5, 1 total 9, 2 pot 7, 3 off -3   | ORDER 5, ORDER 4, ORDER 0, ORDER 0
          0 total 9, 0 total 9, 50 total 9        | ORDER 9, RELOAD 0, RELOAD 0
          0 total -, 50 total 9, 60 total -2      | ORDER 0, AMENDMENT 9, AMENDMENT -2
          0 total 9, 5 total 3                    | ORDER 9, AMENDMENT 3
          0 total 9, 5 whole -4, 50 mug -1        | ORDER 9, AMENDMENT -4, AMENDMENT -1
          0 whole 9, 1 whole 9, 2 whole -9        | ORDER 9, ORDER 9, AMENDMENT -9
          0 total -9, 1 mug 9                     | LONE_REFUND -9, LONE_REFUND 0
          """)
  void judgesRowsAlikeWhereverItIsSavedAndRestored(String rows, String expected) {
    List<String> parts = new ArrayList<>();
    Consumer<Event> note = event -> parts.add(spell(event.orderPart()));
    OrderLedger ledger = new OrderLedger(30 * MINUTE, 1000 * MINUTE, note);
    for (String row : Splitter.on(", ").split(rows)) {
      ledger.add(eventOf(Splitter.on(' ').splitToList(row)));
      Encoder saved = new Encoder();
      ledger.save(saved);
      ledger = new OrderLedger(30 * MINUTE, 1000 * MINUTE, note);
      ledger.restore(new Visitor("default", "v", true), new Decoder(saved.toByteArray()));
    }
    ledger.advanceTo(Fold.END);
    assertThat(String.join(", ", parts), is(expected));
    assertThat(ledger.deadline(), is(Fold.END));
  }

  private static Event eventOf(List<String> cells) {
    Event.Builder event =
        Event.atMicros(Long.parseLong(cells.get(0)) * MINUTE)
            .visitorId("v")
            .kind(EventKind.CONVERSION)
            .orderId("1")
            .revenue(cells.get(2).equals("-") ? null : new BigDecimal(cells.get(2)));
    return switch (cells.get(1)) {
      case "total" -> event.orderTotal(true).build();
      case "whole" -> event.wholeOrder(List.of()).build();
      case "-" -> event.build();
      default -> event.productId(cells.get(1)).build();
    };
  }

  private static String spell(OrderPart part) {
    BigDecimal added = part.role().counts() ? part.revenue() : BigDecimal.ZERO;
    return part.role() + " " + added.stripTrailingZeros().toPlainString();
  }
}
