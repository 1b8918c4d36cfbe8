package dev.footfall.paths.internal;

import dev.footfall.source.UnusableInputException;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.data.DMatrixSparseCSC;

/**
 * Works out what a chain loses without each channel.
 *
 * <p>It loses the conversions of the walks that pass through the channel. So the unknown is each
 * state's <em>exposure</em>: the share of arrivals there that have passed through it. That is 1 in
 * the channel's own states, 0 at the start, and elsewhere the mean over where arrivals come from.
 * One system serves conversions and revenue, and a small effect is not the difference of two large
 * numbers.
 */
final class RemovalEffects {
  private static final int MOST_DENSE_STATES = 3_000;

  /** About how many times an iteration goes over the moves for one channel. */
  private static final int USUAL_SWEEPS = 20;

  /** Channels times moves: some minutes of work. */
  private static final double MOST_WORK = 2e10;

  /** Solves for each state's exposure. Threads may share it. */
  interface Solver {
    DMatrixRMaj exposure(int[] ownStates);
  }

  private RemovalEffects() {}

  /** The conversions and revenue that are lost without each channel. */
  static Amounts of(MarkovChain chain, int channels) {
    DMatrixSparseCSC origins = chain.origins();
    double work = (double) channels * origins.nz_length;
    int states = chain.stateCount();
    if (states <= MOST_DENSE_STATES && Math.pow(states, 3) <= Math.max(1e7, USUAL_SWEEPS * work)) {
      return of(chain, channels, new DenseSolver(origins));
    } else if (work > MOST_WORK) {
      throw tooLarge();
    }
    return of(chain, channels, new SparseSolver(origins));
  }

  static Amounts of(MarkovChain chain, int channels, Solver solver) {
    List<IntArrayList> ownStates = Stream.generate(IntArrayList::new).limit(channels).toList();
    for (int state = MarkovChain.START + 1; state < chain.stateCount(); state++) {
      ownStates.get(chain.channelOf(state)).add(state);
    }
    List<Amounts> losses =
        ownStates.parallelStream()
            .map(
                own ->
                    own.isEmpty()
                        ? new Amounts()
                        : loss(chain.endings(), solver.exposure(own.toIntArray())))
            .toList();
    Amounts effects = new Amounts();
    for (int channel = 0; channel < channels; channel++) {
      effects.add(channel, losses.get(channel).conversions(0), losses.get(channel).revenue(0));
    }
    return effects;
  }

  static UnusableInputException tooLarge() {
    return new UnusableInputException(
        "The Markov chain is past the limit of its size. Lower --order, use fewer channels or campaigns, or leave markov out of --models.");
  }

  private static Amounts loss(Amounts endings, DMatrixRMaj exposure) {
    Amounts loss = new Amounts();
    for (int state = 0; state < exposure.getNumElements(); state++) {
      // Rounding can leave a share a hair below zero.
      double share = Math.max(0, exposure.get(state));
      loss.add(0, share * endings.conversions(state), share * endings.revenue(state));
    }
    return loss;
  }
}
