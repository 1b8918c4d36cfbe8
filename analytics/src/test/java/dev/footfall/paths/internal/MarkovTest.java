package dev.footfall.paths.internal;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.closeTo;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Both solvers, against the definition: one dense system of the forward chain for each removal. */
class MarkovTest {
  private record Sample(int[] path, int conversions, double revenue, int nulls) {}

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4})
  void bothSolversAgreeWithTheDefinition(int order) {
    Random random = new Random(order);
    for (int trial = 0; trial < 10; trial++) {
      int channels = 1 + random.nextInt(order > 2 ? 3 : 8);
      List<Sample> samples = new ArrayList<>();
      for (int i = random.nextInt(40); i >= 0; i--) {
        int conversions = random.nextInt(3) * (random.nextInt(10) == 0 ? 10_000 : 1);
        int[] path =
            random
                .ints(1 + random.nextInt(random.nextInt(10) == 0 ? 300 : 6), 0, channels)
                .toArray();
        samples.add(
            new Sample(
                path, conversions, conversions * random.nextDouble(), 1 + random.nextInt(5)));
      }
      MarkovChain chain = new MarkovChain(order);
      samples.forEach(
          one ->
              chain.add(
                  one.path(), one.path().length, one.conversions(), one.revenue(), one.nulls()));
      DMatrixRMaj whole = outcome(samples, order, -1);
      for (RemovalEffects.Solver solver :
          List.of(new DenseSolver(chain.origins()), new SparseSolver(chain.origins()))) {
        Amounts lost = RemovalEffects.of(chain, channels, solver);
        for (int channel = 0; channel < channels; channel++) {
          DMatrixRMaj without = outcome(samples, order, channel);
          assertThat(lost.conversions(channel), closeTo(whole.get(0) - without.get(0), 1e-6));
          assertThat(lost.revenue(channel), closeTo(whole.get(1) - without.get(1), 1e-6));
        }
      }
    }
  }

  @Test
  void theSparseSolverGetsThroughLongLoopsAndLines() {
    // Channel 0 comes first, so nothing converts without it, however the rest winds.
    int[] loop = IntStream.range(0, 200_000).map(i -> i == 0 ? 0 : 1 + i % 50).toArray();
    int[] line = new int[100_000];
    Random random = new Random(1);
    for (int i = 1; i < line.length; i++) {
      line[i] = Math.max(1, Math.min(100, line[i - 1] + (random.nextBoolean() ? 1 : -1)));
    }
    for (int[] path : List.of(loop, line)) {
      MarkovChain chain = new MarkovChain(2);
      chain.add(path, path.length, 1, 1, 0);
      assertThat(
          RemovalEffects.of(chain, 101, new SparseSolver(chain.origins())).conversions(0),
          closeTo(1, 1e-8));
    }
  }

  /** The conversions and revenue that all journeys are expected to bring, without a channel. */
  private static DMatrixRMaj outcome(List<Sample> samples, int order, int removed) {
    Map<List<Integer>, Integer> states = new HashMap<>(Map.of(List.of(), 0));
    int most = 125;
    DMatrixRMaj system = new DMatrixRMaj(most, most);
    DMatrixRMaj endings = new DMatrixRMaj(most, 2);
    double journeys = 0;
    for (Sample sample : samples) {
      int weight = sample.conversions() + sample.nulls();
      journeys += weight;
      int from = 0;
      for (int i = 1; i <= sample.path().length; i++) {
        List<Integer> state =
            Arrays.stream(sample.path(), Math.max(0, i - order), i).boxed().toList();
        int to = states.computeIfAbsent(state, absent -> states.size());
        system.add(from, from, weight);
        system.add(from, to, state.contains(removed) ? 0 : -weight);
        from = to;
      }
      system.add(from, from, weight);
      endings.add(from, 0, sample.conversions());
      endings.add(from, 1, sample.revenue());
    }
    int size = states.size();
    DMatrixRMaj solution = new DMatrixRMaj(size, 2);
    CommonOps_DDRM.solve(
        CommonOps_DDRM.extract(system, 0, size, 0, size),
        CommonOps_DDRM.extract(endings, 0, size, 0, 2),
        solution);
    CommonOps_DDRM.scale(journeys, solution);
    return solution;
  }
}
