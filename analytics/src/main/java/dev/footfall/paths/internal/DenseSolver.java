package dev.footfall.paths.internal;

import dev.footfall.source.UnusableInputException;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.data.DMatrixSparseCSC;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.MatrixFeatures_DDRM;

/**
 * Inverts a small chain once, after which a channel needs only a system as large as its own states.
 * Exposure is a mix of those states' columns of the inverse, with the weights that make it 1 in
 * each.
 */
final class DenseSolver implements RemovalEffects.Solver {
  private final DMatrixRMaj inverse;
  private final int[] allStates;

  DenseSolver(DMatrixSparseCSC origins) {
    inverse = CommonOps_DDRM.identity(origins.numCols);
    allStates = IntStream.range(0, origins.numCols).toArray();
    origins
        .createCoordinateIterator()
        .forEachRemaining(move -> inverse.add(move.col, move.row, -move.value));
    check(CommonOps_DDRM.invert(inverse) && !MatrixFeatures_DDRM.hasUncountable(inverse));
  }

  @Override
  public DMatrixRMaj exposure(int[] ownStates) {
    int count = ownStates.length;
    DMatrixRMaj ones = new DMatrixRMaj(count, 1);
    ones.fill(1);
    DMatrixRMaj weights = new DMatrixRMaj(count, 1);
    check(
        CommonOps_DDRM.solve(
            CommonOps_DDRM.extract(inverse, ownStates, count, ownStates, count, null),
            ones,
            weights));
    DMatrixRMaj columns =
        CommonOps_DDRM.extract(inverse, allStates, allStates.length, ownStates, count, null);
    return CommonOps_DDRM.mult(columns, weights, null);
  }

  /** Every state is reached from the start, so only rounding can make the system singular. */
  private static void check(boolean solved) {
    if (!solved) {
      throw new UnusableInputException(
          "The paths' counts are too far apart to solve the Markov chain. Leave markov out of --models.");
    }
  }
}
