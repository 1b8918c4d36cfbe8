package dev.footfall.adobe.internal;

import dev.footfall.source.UnusableInputException;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Reads a column's value on the hits that set it. Adobe repeats a tracking code or eVar on later
 * hits until it expires, and counting those would make a touch of every page.
 */
final class TouchColumn {
  private final int value;
  private final int asSent;
  private final int instanceEvent;
  private final NumberColumn channelInstance;
  private final String variable;
  private final int productList;
  private final boolean cannotTell;
  private final UnaryOperator<String> decoder;

  TouchColumn(ColumnPicker columns, int value, EventList events, Consumer<String> warn) {
    String name = value == Header.ABSENT ? "" : columns.nameOf(value);
    this.variable = name.replaceFirst("^post_", "");
    this.value = value;
    this.instanceEvent = EventIds.instanceOf(variable);
    this.asSent = instanceEvent == EventIds.NONE ? value : columns.exact(variable);
    this.productList = variable.startsWith("evar") ? columns.find("product_list") : Header.ABSENT;
    this.cannotTell = value != Header.ABSENT && asSent == Header.ABSENT && !events.isInFeed();
    this.channelInstance =
        variable.startsWith("va_closer_") || variable.startsWith("va_finder_")
            ? NumberColumn.of(columns, "va_instance_event")
            : new NumberColumn("va_instance_event", Header.ABSENT);
    this.decoder = columns.feed().lookups().decoder(name, warn);
  }

  /** Whether the feed has only the repeated value, so that a change must stand for a touch. */
  boolean cannotTell() {
    return cannotTell;
  }

  @Nullable String read(HitRow row, EventList events) {
    String sent = row.text(asSent);
    if (sent == null && !row.isEmpty(productList) && row.text(value) == null) {
      refuseMerchandising(row);
    }
    boolean isSet =
        channelInstance.isInFeed()
            ? channelInstance.read(row) == 1
            : sent != null || cannotTell || events.has(instanceEvent);
    if (!isSet) {
      return null;
    }
    String text = row.text(value);
    text = text != null ? text : sent;
    return text == null ? null : decoder.apply(text);
  }

  /** Such an eVar credits each product apart, where a touch shares in a whole order. */
  private void refuseMerchandising(HitRow row) {
    if (new ProductList(row.text(productList)).hasValueOf(variable, instanceEvent)) {
      throw new UnusableInputException(
          variable
              + " is a merchandising eVar: its values are in the product list, and belong to single products. Give --campaignFrom and --channelFrom a column that is set on the hit.");
    }
  }
}
