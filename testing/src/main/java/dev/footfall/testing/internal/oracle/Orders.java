package dev.footfall.testing.internal.oracle;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sorts a visitor's conversion rows into orders, reloads, amendments and refunds. */
final class Orders {
  private final Settings settings;
  private final List<Conversion> found = new ArrayList<>();

  /** The latest order or lone refund of each id, and then its amendments. */
  private final Map<String, List<Conversion>> histories = new HashMap<>();

  private Orders(Settings settings) {
    this.settings = settings;
  }

  /** The conversions and goals of events that are in order. Marks the rows that are no visit. */
  static List<Conversion> in(List<Event> events, Settings settings) {
    Map<Object, List<Event>> instants = new LinkedHashMap<>();
    for (Event event : events) {
      if ((event.is("conversion") && !event.isCopy) || event.reachesGoal) {
        String id = event.text("order_id");
        Object key = id == null || event.isAdobe() ? event : List.of(id, event.time);
        instants.computeIfAbsent(key, unused -> new ArrayList<>()).add(event);
      }
    }
    Orders orders = new Orders(settings);
    for (List<Event> rows : instants.values()) {
      Event first = rows.get(0);
      if (first.is("conversion")) {
        orders.judge(rows);
      }
      if (first.reachesGoal) {
        orders.found.add(new Conversion(first, settings.goal(), null));
      }
    }
    for (Conversion conversion : orders.found) {
      conversion.rows.forEach(row -> row.isAfterSale = conversion.isAfterSale());
    }
    return orders.found;
  }

  /** Takes the rows that one order id has at one instant. */
  private void judge(List<Event> rows) {
    Event now = rows.get(0);
    BigDecimal sum = Money.sum(Line.of(rows), Line::revenue);
    boolean negative = sum.signum() < 0;
    List<Conversion> history = histories.get(now.text("order_id"));
    if (history == null || !now.isWithin(settings.refundWindow(), history.get(0).first)) {
      begin(rows);
      return;
    }
    Conversion order = history.get(0);
    boolean isWithinGap = now.isWithin(settings.sessionGap(), order.first);
    if (now.isAdobe()) {
      if (negative && order.isOrder()) {
        add(rows, order);
      } else {
        begin(rows);
      }
    } else if (order.isRefund() && !negative && !(isWithinGap && sum.signum() == 0)) {
      begin(rows);
    } else if (history.stream()
        .flatMap(one -> one.lines().stream())
        .toList()
        .containsAll(Line.of(rows))) {
      rows.forEach(row -> row.isAfterSale = negative);
      if (negative && Money.sum(history, Conversion::revenue).add(sum).signum() >= 0) {
        history.add(add(rows, order));
      }
    } else if (isWithinGap && (order.isRefund() || !negative)) {
      order.rows.addAll(rows);
    } else if (!Line.of(rows).stream().allMatch(Line::isEmpty)) {
      history.add(add(rows, order.isRefund() ? null : order));
    }
  }

  private void begin(List<Event> rows) {
    Conversion begun = add(rows, null);
    String id = begun.first.text("order_id");
    if (id != null) {
      histories.put(id, new ArrayList<>(List.of(begun)));
    }
  }

  private Conversion add(List<Event> rows, @Nullable Conversion amended) {
    Conversion conversion = new Conversion(rows.get(0), null, amended);
    conversion.rows.addAll(rows);
    found.add(conversion);
    return conversion;
  }
}
