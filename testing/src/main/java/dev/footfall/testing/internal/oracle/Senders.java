package dev.footfall.testing.internal.oracle;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Settles whose the rows of one order id are, when several visitors or a server send them. */
final class Senders {
  private static final int MOST_BUYERS = 100;

  /** The order of one visitor, or of none, under the id. */
  private static final class Purchase {
    final @Nullable String buyer;
    final Event first;
    final List<Event> rows = new ArrayList<>();
    final Set<@Nullable String> copiers = new HashSet<>();

    Purchase(Event first) {
      this.buyer = first.visitor();
      this.first = first;
    }
  }

  private final Settings settings;
  private final List<Purchase> standing = new ArrayList<>();

  private Senders(Settings settings) {
    this.settings = settings;
  }

  /** Marks the copies among an account's events, and gives refunds to their buyers. */
  static void settle(List<Event> ordered, Settings settings) {
    Map<String, List<Event>> byId = new LinkedHashMap<>();
    for (Event event : ordered) {
      String id = event.text("order_id");
      if (event.is("conversion") && id != null && !settings.isBeforeUpgrade(event.time)) {
        byId.computeIfAbsent(id, unused -> new ArrayList<>()).add(event);
      }
    }
    for (List<Event> rows : byId.values()) {
      Map<Event, List<Event>> messages =
          new TreeMap<>(
              Comparator.comparing((Event row) -> row.time)
                  .thenComparing(row -> row.sender, Comparator.nullsLast(String::compareTo)));
      rows.forEach(row -> messages.computeIfAbsent(row, unused -> new ArrayList<>()).add(row));
      messages.values().forEach(new Senders(settings)::take);
    }
  }

  /** Takes what one sender has at one instant. */
  private void take(List<Event> rows) {
    Event now = rows.get(0);
    standing.removeIf(one -> !now.isWithin(settings.refundWindow(), one.first));
    Purchase purchase = find(one -> Objects.equals(one.buyer, now.sender));
    if (purchase == null && standing.size() < MOST_BUYERS) {
      purchase = purchaseForAStranger(rows);
    }
    if (purchase != null) {
      for (Event row : rows) {
        row.content.put("visitor_id", purchase.buyer);
        purchase.rows.add(row);
      }
    }
    Purchase server = find(one -> canYield(one, now));
    Purchase shopper =
        find(one -> server != null && one.buyer != null && isWorth(one, gross(server)));
    if (server != null && shopper != null) {
      standing.remove(server);
      List<Event> counted =
          Orders.in(server.rows, settings).stream().flatMap(one -> one.rows.stream()).toList();
      for (Event row : server.rows) {
        row.isCopy = true;
        row.wasReload = !counted.contains(row);
      }
      shopper.copiers.add(null);
    }
  }

  /** Null for a copy, and for a refund of nobody's order. */
  private @Nullable Purchase purchaseForAStranger(List<Event> rows) {
    Event now = rows.get(0);
    List<Line> lines = Line.of(rows);
    BigDecimal sum = Money.sum(lines, Line::revenue);
    Purchase copiedBefore = find(one -> one.copiers.contains(now.sender));
    if (sum.signum() < 0) {
      return copiedBefore != null ? copiedBefore : find(one -> true);
    } else if (now.isAdobe()) {
      return begin(now);
    }
    boolean isBare = lines.stream().allMatch(Line::isEmpty);
    Purchase same =
        find(one -> isBare || isWorth(one, sum) || Line.of(one.rows).containsAll(lines));
    if (same == null) {
      Purchase unpaid = find(one -> now.sender == null && gross(one).signum() == 0);
      return copiedBefore != null ? copiedBefore : unpaid != null ? unpaid : begin(now);
    } else if (canYield(same, now) && !isBare) {
      return begin(now);
    }
    same.copiers.add(now.sender);
    rows.forEach(row -> row.isCopy = true);
    return null;
  }

  /** An order with no visitor gives way to a visitor's for a gap, unless it is refunded by then. */
  private boolean canYield(Purchase purchase, Event now) {
    return purchase.buyer == null
        && now.isWithin(settings.sessionGap(), purchase.first)
        && Orders.in(purchase.rows, settings).stream().noneMatch(Conversion::isRefund);
  }

  private boolean isWorth(Purchase purchase, BigDecimal revenue) {
    return gross(purchase).compareTo(revenue) == 0;
  }

  private BigDecimal gross(Purchase purchase) {
    return Money.sum(
        Orders.in(purchase.rows, settings), one -> one.isRefund() ? null : one.revenue());
  }

  private Purchase begin(Event first) {
    Purchase purchase = new Purchase(first);
    standing.add(purchase);
    return purchase;
  }

  private @Nullable Purchase find(Predicate<Purchase> test) {
    return standing.stream().filter(test).findFirst().orElse(null);
  }
}
