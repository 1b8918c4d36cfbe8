package dev.footfall.adobe.internal;

import com.google.common.base.Strings;
import dev.footfall.event.LineItem;
import dev.footfall.event.internal.Decimals;
import dev.footfall.source.internal.Extras;
import dev.footfall.source.internal.Ids;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One hit's products: {@code category;name;quantity;price;events;evars}, with commas between. */
final class ProductList {
  private static final int NAME = 1;
  private static final int QUANTITY = 2;
  private static final int PRICE = 3;
  private static final int EVENTS = 4;
  private static final int EVARS = 5;

  private final List<List<String>> products = new ArrayList<>();

  ProductList(@Nullable String list) {
    if (list != null) {
      Carets.split(list, ',').forEach(product -> products.add(Carets.split(product, ';')));
    }
  }

  /** The product's name, if the list has just one. Views are many, so the rest is not parsed. */
  static @Nullable String onlyName(@Nullable String list) {
    if (list == null || Carets.find(list, ',', 0) < list.length()) {
      return null;
    }
    int start = Math.min(Carets.find(list, ';', 0) + 1, list.length());
    return Strings.emptyToNull(Carets.remove(list.substring(start, Carets.find(list, ';', start))));
  }

  /** The products alone, whatever else their entries hold. */
  List<LineItem> names(Ids ids) {
    return products.stream()
        .map(product -> name(product, ids))
        .filter(Objects::nonNull)
        .map(name -> new LineItem(name, null, null))
        .toList();
  }

  /** The lines of a purchase. The price is a line's total. */
  List<LineItem> items(Ids ids) {
    List<LineItem> items = new ArrayList<>();
    for (List<String> product : products) {
      LineItem item =
          new LineItem(
              name(product, ids),
              Extras.number("a quantity in product_list", part(product, QUANTITY)),
              Extras.number("a price in product_list", part(product, PRICE)));
      if (item.productId() != null || item.quantity() != null || item.revenue() != null) {
        items.add(item);
      }
    }
    return items;
  }

  /** The sum of an event's values over the products, or 1 if none gives it a value. */
  BigDecimal valueOf(int eventId) {
    String prefix = eventId + "=";
    BigDecimal sum = null;
    for (List<String> product : products) {
      for (String event : Carets.split(part(product, EVENTS), '|')) {
        BigDecimal value =
            event.startsWith(prefix)
                ? Extras.number("an event in product_list", event.substring(prefix.length()))
                : null;
        sum = value == null ? sum : Decimals.plus(value, sum);
      }
    }
    return sum == null ? BigDecimal.ONE : sum;
  }

  /** Whether a product has a value of an eVar, which goes by its name or by its instance event. */
  boolean hasValueOf(String evar, int instanceEvent) {
    return products.stream()
        .flatMap(product -> Carets.split(part(product, EVARS), '|').stream())
        .map(pair -> pair.split("=", 2))
        .anyMatch(
            pair ->
                pair.length == 2
                    && (pair[0].equalsIgnoreCase(evar)
                        || pair[0].equals(Integer.toString(instanceEvent)))
                    && !pair[1].matches("|::hash::0|::empty::"));
  }

  private static @Nullable String name(List<String> product, Ids ids) {
    return ids.read("product_id", Strings.emptyToNull(Carets.remove(part(product, NAME))));
  }

  private static String part(List<String> product, int index) {
    return index < product.size() ? product.get(index) : "";
  }
}
