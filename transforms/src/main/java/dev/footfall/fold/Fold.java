package dev.footfall.fold;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.Erasure;
import dev.footfall.event.Event;

/**
 * One rule's progress through one visitor's events. Times are microseconds from the epoch.
 *
 * <p>What a fold emits must depend on the events alone. Test every expiry against event times in
 * {@link #add}; {@link #advanceTo} then only lets the fold emit and free early, and a driver may
 * call it, or save and restore the fold, between any two events.
 */
public interface Fold {
  /** The end of time: what a finished input advances to, and the deadline of an empty fold. */
  long END = Long.MAX_VALUE;

  /**
   * Takes the next event. Later rules see it only if it is passed on: by this call, or at the
   * latest once its time is past.
   */
  void add(Event event);

  /** Says that no event before this time will come. */
  void advanceTo(long time);

  /**
   * A time before which {@link #advanceTo} would emit nothing, and at which it emits or frees
   * something. {@link #END} says that the fold holds nothing, and may be dropped.
   */
  long deadline();

  /** Writes everything that the fold holds. */
  void save(Encoder out);

  /** Reads, into a new fold, what {@link #save} wrote under this or an earlier state version. */
  void restore(Decoder in, int version);

  /**
   * Whether what the fold holds shows its whole key to be an erased user's, so that all must go.
   */
  default boolean belongsTo(Erasure erased) {
    return false;
  }

  /**
   * Drops what it holds of some visitors and users. Only a fold by order or by person needs this:
   * an erased visitor's own folds are dropped whole.
   */
  default void erase(Erasure erased) {}
}
