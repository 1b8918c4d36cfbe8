package dev.footfall.fold;

import dev.footfall.event.Visitor;
import java.io.Serializable;
import java.time.Duration;
import java.util.List;

/**
 * Something to work out from each visitor's events, in order. A rule is plain Java: {@link
 * FoldVisitors} and {@code analyze} drive it, whatever the runner and however the input arrives.
 */
public interface Rule extends Serializable {
  /** Every outlet that this rule's folds emit to. */
  List<Outlet<?>> outlets();

  /** A fold for one visitor, or for one other {@link FoldKey key}, with nothing seen yet. */
  Fold start(Visitor visitor, Emitter out);

  /** The name under which its state is stored. It must stay, even if the class is renamed. */
  default String name() {
    return getClass().getName();
  }

  /** How long after an event's time, at most, it emits that to {@link FoldKey#TO_PERSON}. */
  default Duration delay() {
    return Duration.ZERO;
  }

  /** The version of what {@link Fold#save} writes. Raise it whenever those bytes change. */
  default int stateVersion() {
    return 1;
  }
}
