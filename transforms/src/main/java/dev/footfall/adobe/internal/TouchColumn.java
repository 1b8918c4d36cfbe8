package dev.footfall.adobe.internal;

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
  private final boolean cannotTell;
  private final UnaryOperator<String> decoder;

  TouchColumn(ColumnPicker columns, int value, EventList events, Consumer<String> warn) {
    String name = value == Header.ABSENT ? "" : columns.nameOf(value);
    String variable = name.replaceFirst("^post_", "");
    this.value = value;
    this.instanceEvent = EventIds.instanceOf(variable);
    this.asSent = instanceEvent == EventIds.NONE ? value : columns.exact(variable);
    this.cannotTell = value != Header.ABSENT && asSent == Header.ABSENT && !events.isInFeed();
    this.decoder = columns.feed().lookups().decoder(name, warn);
  }

  /** Whether the feed has only the repeated value, so that a change must stand for a touch. */
  boolean cannotTell() {
    return cannotTell;
  }

  @Nullable String read(HitRow row, EventList events) {
    if (row.isEmpty(asSent) && !cannotTell && !events.has(instanceEvent)) {
      return null;
    }
    String text = row.text(value);
    text = text != null ? text : row.text(asSent);
    return text == null ? null : decoder.apply(text);
  }
}
