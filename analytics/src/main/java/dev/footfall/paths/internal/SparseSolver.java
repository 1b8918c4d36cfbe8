package dev.footfall.paths.internal;

import dev.footfall.source.UnusableInputException;
import java.util.ArrayList;
import java.util.List;
import org.ejml.data.DMatrixRMaj;
import org.ejml.data.DMatrixSparseCSC;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.NormOps_DDRM;

/**
 * Solves a large chain to the precision of a double, by generalized conjugate residuals over
 * Gauss-Seidel sweeps. Factorizing would fill in: within a few moves, every state leads to every
 * other.
 */
record SparseSolver(DMatrixSparseCSC origins) implements RemovalEffects.Solver {
  private static final double TOLERANCE = 1e-15;
  private static final int DIRECTIONS_KEPT = 24;
  private static final int MOST_STEPS = 20_000;

  /** A way to change the solution, and what that takes from the residual, which has length 1. */
  private record Direction(DMatrixRMaj change, DMatrixRMaj effect) {}

  @Override
  public DMatrixRMaj exposure(int[] ownStates) {
    boolean[] isOwn = new boolean[origins.numCols];
    DMatrixRMaj exposure = new DMatrixRMaj(origins.numCols, 1);
    for (int state : ownStates) {
      isOwn[state] = true;
      exposure.set(state, 1);
    }
    DMatrixRMaj residual = CommonOps_DDRM.subtract(sweep(exposure, isOwn), exposure, null);
    double enough = TOLERANCE * NormOps_DDRM.fastNormF(residual);
    List<Direction> directions = new ArrayList<>();
    for (int step = 0; NormOps_DDRM.fastNormF(residual) > enough; step++) {
      if (step == MOST_STEPS) {
        throw new UnusableInputException(
            "The paths loop too much to solve the Markov chain. Lower --order, or leave markov out of --models.");
      } else if (directions.size() == DIRECTIONS_KEPT) {
        directions.clear();
      }
      Direction direction = next(residual, directions, isOwn);
      double length = CommonOps_DDRM.dot(residual, direction.effect());
      CommonOps_DDRM.addEquals(exposure, length, direction.change());
      CommonOps_DDRM.addEquals(residual, -length, direction.effect());
      directions.add(direction);
    }
    return exposure;
  }

  /** A direction whose effect is at right angles to those of the earlier ones. */
  private Direction next(DMatrixRMaj residual, List<Direction> earlier, boolean[] isOwn) {
    DMatrixRMaj change = residual.copy();
    DMatrixRMaj effect = CommonOps_DDRM.subtract(change, sweep(change, isOwn), null);
    for (Direction other : earlier) {
      double overlap = CommonOps_DDRM.dot(effect, other.effect());
      CommonOps_DDRM.addEquals(effect, -overlap, other.effect());
      CommonOps_DDRM.addEquals(change, -overlap, other.change());
    }
    double length = NormOps_DDRM.fastNormF(effect);
    CommonOps_DDRM.divide(effect, length);
    CommonOps_DDRM.divide(change, length);
    return new Direction(change, effect);
  }

  /** Sets each other state in turn to the mean over its origins. */
  private DMatrixRMaj sweep(DMatrixRMaj before, boolean[] isOwn) {
    DMatrixRMaj after = before.copy();
    double[] values = after.data;
    for (int state = 0; state < origins.numCols; state++) {
      if (!isOwn[state]) {
        double mean = 0;
        for (int i = origins.col_idx[state]; i < origins.col_idx[state + 1]; i++) {
          mean += origins.nz_values[i] * values[origins.nz_rows[i]];
        }
        values[state] = mean;
      }
    }
    return after;
  }
}
