package dev.footfall.fold;

import dev.footfall.event.Visitor;
import java.io.Serializable;
import java.util.List;

/**
 * Something to work out from each visitor's events, in order. A rule is plain Java: {@link
 * FoldVisitors} and {@code analyze} drive it, whatever the runner and however the input arrives.
 */
public interface Rule extends Serializable {
  /** Every outlet that this rule's folds emit to. */
  List<Outlet<?>> outlets();

  /** A fold for one visitor, with nothing seen yet. */
  Fold start(Visitor visitor, Emitter out);

  /** The version of what {@link Fold#save} writes. Raise it whenever those bytes change. */
  default int stateVersion() {
    return 1;
  }
}
