package dev.footfall.event;

import java.io.Serializable;

/** Picks events, such as those of a funnel's step. It is sent to the workers. */
@FunctionalInterface
public interface EventFilter extends Serializable {
  /** Whether an event is one of those picked. */
  boolean picks(Event event);
}
