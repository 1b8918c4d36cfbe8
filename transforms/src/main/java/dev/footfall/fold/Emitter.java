package dev.footfall.fold;

import dev.footfall.event.Event;

/** Where a fold sends what it finds. */
public interface Emitter {
  /** Hands the current event, perhaps changed, to the next rule. Its time must stay the same. */
  void pass(Event event);

  /** Emits a result. */
  <T> void emit(Outlet<T> outlet, T value);
}
