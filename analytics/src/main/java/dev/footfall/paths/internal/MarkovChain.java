package dev.footfall.paths.internal;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import it.unimi.dsi.fastutil.longs.Long2DoubleOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.List;
import org.ejml.data.DMatrixSparseCSC;

/** Counts the moves between states, where a state is the latest few channels of a journey. */
final class MarkovChain {
  /** The state before any touch. */
  static final int START = 0;

  /**
   * A state is packed into a {@code long}, with this many bits for each channel's number plus one.
   */
  private static final int CHANNEL_BITS = 16;

  private static final int CHANNEL_MASK = (1 << CHANNEL_BITS) - 1;
  private static final int MOST_MOVES = 20_000_000;

  private final int order;
  private final long stateMask;
  private final Long2IntOpenHashMap stateNumbers = new Long2IntOpenHashMap();
  private final LongArrayList states = LongArrayList.of(0);

  /** By the numbers of the state that is reached, in the high half, and of the one that is left. */
  private final Long2DoubleOpenHashMap moves = new Long2DoubleOpenHashMap();

  private final Amounts endings = new Amounts();

  MarkovChain(int order) {
    this.order = order;
    this.stateMask = -1L >>> (Long.SIZE - order * CHANNEL_BITS);
  }

  void add(int[] path, int length, double conversions, double revenue, double nulls) {
    double journeys = conversions + nulls;
    if (journeys == 0) {
      return;
    }
    endings.add(walk(path, 0, length, journeys), conversions, revenue);
  }

  /** Past its first few touches, a journey makes the moves of any other that has the same touch. */
  void add(int[] path, List<OverlappingPaths.Window> windows) {
    long[] joining = new long[path.length + 1];
    for (OverlappingPaths.Window window : windows) {
      walk(path, window.from(), window.from() + order, (double) window.conversions());
      joining[window.from() + order] += window.conversions();
      joining[window.to()] -= window.conversions();
    }
    int[] stateAt = new int[path.length];
    long packed = 0;
    long journeys = 0;
    for (int i = 0; i < path.length; i++) {
      packed = after(packed, path[i]);
      stateAt[i] = numberOf(packed);
      journeys += joining[i];
      if (journeys > 0) {
        move(stateAt[i - 1], stateAt[i], (double) journeys);
      }
    }
    for (OverlappingPaths.Window window : windows) {
      endings.add(stateAt[window.to() - 1], (double) window.conversions(), window.money());
    }
  }

  /** Counts the moves from the start along a part of a path, and gives the state at its end. */
  @CanIgnoreReturnValue
  private int walk(int[] path, int from, int to, double journeys) {
    int state = START;
    long packed = 0;
    for (int i = from; i < to; i++) {
      packed = after(packed, path[i]);
      int next = numberOf(packed);
      move(state, next, journeys);
      state = next;
    }
    return state;
  }

  private long after(long packed, int channel) {
    if (channel >= CHANNEL_MASK || moves.size() > MOST_MOVES) {
      throw RemovalEffects.tooLarge();
    }
    return (packed << CHANNEL_BITS | (channel + 1)) & stateMask;
  }

  private void move(int state, int next, double journeys) {
    // A move from a state to itself changes no chance of ever leaving it by any one way.
    if (next != state) {
      moves.addTo((long) next << Integer.SIZE | state, journeys);
    }
  }

  int stateCount() {
    return states.size();
  }

  /** The channel of a state's latest touch; -1 for the start. */
  int channelOf(int state) {
    return (int) (states.getLong(state) & CHANNEL_MASK) - 1;
  }

  /** The conversions that came straight after each state. */
  Amounts endings() {
    return endings;
  }

  /** For each state, a column of the shares of its arrivals that came from each other state. */
  DMatrixSparseCSC origins() {
    long[] keys = moves.keySet().toLongArray();
    LongArrays.radixSort(keys);
    DMatrixSparseCSC origins = new DMatrixSparseCSC(stateCount(), stateCount(), keys.length);
    origins.nz_length = keys.length;
    int at = 0;
    for (int state = 0; state < stateCount(); state++) {
      double arrivals = 0;
      for (; at < keys.length && keys[at] >>> Integer.SIZE == state; at++) {
        origins.nz_rows[at] = (int) keys[at];
        origins.nz_values[at] = moves.get(keys[at]);
        arrivals += origins.nz_values[at];
      }
      origins.col_idx[state + 1] = at;
      for (int i = origins.col_idx[state]; i < at; i++) {
        origins.nz_values[i] /= arrivals;
      }
    }
    return origins;
  }

  private int numberOf(long packed) {
    int number = stateNumbers.get(packed);
    if (number == START) {
      number = states.size();
      states.add(packed);
      stateNumbers.put(packed, number);
    }
    return number;
  }
}
