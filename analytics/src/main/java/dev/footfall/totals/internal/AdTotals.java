package dev.footfall.totals.internal;

import dev.footfall.attribution.Conversion;
import dev.footfall.attribution.Trigger;
import dev.footfall.event.Event;
import dev.footfall.event.EventKind;
import dev.footfall.event.LineItem;
import java.util.HashSet;
import java.util.Set;

/** What a day's events and conversions add to its campaigns and products. */
final class AdTotals {
  final Breakdown campaigns = new Breakdown();
  final Breakdown products = new Breakdown();

  void addToCampaigns(Event event) {
    if (!event.kind().isOnSite()) {
      campaigns.count(event.campaign(), measureOf(event.kind()));
    }
    campaigns.add(event.campaign(), Measure.COST, event.cost());
  }

  void addToProducts(Event event) {
    if (event.kind() == EventKind.PRODUCT_VIEW || !event.kind().isOnSite()) {
      event.productIds().forEach(product -> products.count(product, measureOf(event.kind())));
    }
    if (event.productId() != null) {
      products.add(event.productId(), Measure.COST, event.cost());
    }
  }

  private static Measure measureOf(EventKind kind) {
    return switch (kind) {
      case IMPRESSION -> Measure.IMPRESSIONS;
      case CLICK -> Measure.CLICKS;
      default -> Measure.VIEWS;
    };
  }

  void addToCampaigns(Conversion conversion) {
    if (conversion.trigger() != null) {
      String campaign = conversion.triggerCampaign();
      boolean clicked = conversion.trigger() == Trigger.CLICK;
      if (!conversion.isAmendment()) {
        campaigns.count(campaign, clicked ? Measure.CLICK_CONVERSIONS : Measure.VIEW_CONVERSIONS);
      }
      campaigns.add(
          campaign, clicked ? Measure.CLICK_REVENUE : Measure.VIEW_REVENUE, conversion.revenue());
      campaigns.add(campaign, Measure.REVENUE, conversion.revenue());
    }
  }

  void addToProducts(Conversion conversion) {
    Set<String> counted = new HashSet<>();
    for (LineItem item : conversion.items()) {
      String product = item.productId();
      if (product != null) {
        if (conversion.isOrder() && counted.add(product)) {
          products.count(product, Measure.CONVERSIONS);
        }
        products.add(product, Measure.UNITS, item.quantity());
        products.add(product, Measure.REVENUE, item.revenue());
      }
    }
  }
}
