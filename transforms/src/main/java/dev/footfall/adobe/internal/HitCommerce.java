package dev.footfall.adobe.internal;

import dev.footfall.event.Event;
import dev.footfall.event.EventKind;
import dev.footfall.event.LineItem;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.BadRowException;
import dev.footfall.source.internal.Ids;
import dev.footfall.source.internal.LineSums;
import dev.footfall.source.internal.RejectReason;
import dev.footfall.source.internal.SourceSettings;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a hit's purchase, product view, goal and custom metrics. */
final class HitCommerce {
  private final Ids ids;
  private final int productList;
  private final int purchaseId;
  private final int currency;
  private final NumberColumn duplicatePurchase;
  private final @Nullable String goal;
  private final int goalId;
  private final int[] metricIds;

  HitCommerce(
      ColumnPicker columns, SourceSettings settings, EventList events, Ids ids, List<String> gaps) {
    this.ids = ids;
    productList = columns.find("product_list");
    purchaseId = columns.find("purchaseid");
    // The post_ amounts are in the suite's currency, and plain currency is the one that was sent.
    boolean converted = columns.feed().header().exact("post_product_list") != Header.ABSENT;
    currency = converted ? columns.exact("post_currency") : columns.exact("currency");
    duplicatePurchase = NumberColumn.of(columns, "duplicate_purchase");
    goal = settings.goal();
    goalId = goal == null ? EventIds.NONE : EventIds.named(goal, "--goal");
    metricIds =
        settings.metrics().stream().mapToInt(name -> EventIds.named(name, "--metrics")).toArray();
    if (!events.isInFeed() && (goal != null || metricIds.length > 0)) {
      throw new UnusableInputException(
          columns.feed().source()
              + " has no column post_event_list, which --goal and --metrics read. Add it to the feed.");
    } else if (!events.isInFeed()) {
      gaps.add("post_event_list (no orders, and a change of campaign stands for a touch)");
    }
    if (productList == Header.ABSENT) {
      gaps.add("post_product_list (no revenue)");
    }
    if (!duplicatePurchase.isInFeed()) {
      gaps.add("duplicate_purchase (repeated purchases are counted)");
    }
  }

  void read(HitRow row, EventList events, Event.Builder event) {
    event.currency(row.text(currency));
    if (events.isLost() && mayBePurchase(row)) {
      throw new BadRowException(
          RejectReason.BAD_NUMBER,
          "the hit may be a purchase, but a spreadsheet has made one number of its event list");
    } else if (events.has(EventIds.PURCHASE) && duplicatePurchase.read(row) != 1) {
      readPurchase(row, event);
    } else if (events.has(EventIds.PRODUCT_VIEW)) {
      String list = row.text(productList);
      String only = ProductList.onlyName(list);
      event.kind(EventKind.PRODUCT_VIEW).productId(ids.read("product_id", only));
      if (only == null && list != null) {
        event.items(new ProductList(list).names(ids));
      }
    }
    if (goal != null && events.has(goalId)) {
      event.goal(goal);
    }
    if (metricIds.length > 0) {
      List<@Nullable BigDecimal> metrics = new ArrayList<>(metricIds.length);
      for (int id : metricIds) {
        metrics.add(events.total(id, () -> products(row).valueOf(id)));
      }
      event.metrics(metrics);
    }
  }

  private boolean mayBePurchase(HitRow row) {
    return !row.isEmpty(purchaseId)
        || LineSums.of(products(row).items(ids), LineItem::revenue) != null;
  }

  private void readPurchase(HitRow row, Event.Builder event) {
    String list = row.text(productList);
    List<LineItem> items = new ProductList(list).items(ids);
    event
        .wholeOrder(items)
        .orderId(ids.read("order_id", row.text(purchaseId)))
        .productId(
            ProductList.onlyName(list) == null || items.isEmpty() ? null : items.get(0).productId())
        .quantity(LineSums.of(items, LineItem::quantity))
        .revenue(LineSums.of(items, LineItem::revenue));
  }

  private ProductList products(HitRow row) {
    return new ProductList(row.text(productList));
  }
}
