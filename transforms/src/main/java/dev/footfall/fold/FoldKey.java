package dev.footfall.fold;

import dev.footfall.event.Event;
import dev.footfall.event.EventCodec;
import dev.footfall.event.EventKind;
import dev.footfall.event.Visitor;
import org.jspecify.annotations.Nullable;

/** What a stage brings together. The constants are in the order in which stages run. */
public enum FoldKey {
  /** The conversion rows that share an order id, whoever sent them. */
  ORDER,
  /** All of a visitor's events. */
  VISITOR,
  /** What the rules by visitor have emitted to {@link #TO_PERSON}, by its user id. */
  PERSON;

  /** Takes events to the stage by person. Each needs a user id. */
  public static final Outlet<Event> TO_PERSON = new Outlet<>("to_person", EventCodec.INSTANCE);

  /** The key that {@link Rule#start} gets for an event; null if the stage is not for it. */
  public @Nullable Visitor of(Event event) {
    return switch (this) {
      case ORDER ->
          event.kind() == EventKind.CONVERSION && event.orderId() != null
              ? new Visitor(event.account(), event.orderId(), false)
              : null;
      case VISITOR -> event.visitor();
      case PERSON ->
          event.userId() == null ? null : new Visitor(event.account(), event.userId(), true);
    };
  }
}
