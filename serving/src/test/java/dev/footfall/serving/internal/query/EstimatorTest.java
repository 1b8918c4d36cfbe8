package dev.footfall.serving.internal.query;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.both;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.everyItem;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.greaterThanOrEqualTo;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;
import static org.hamcrest.Matchers.lessThanOrEqualTo;

import com.google.common.collect.Iterables;
import dev.footfall.serving.internal.sketch.SetUnion;
import dev.footfall.serving.internal.sketch.VisitorSet;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.datasketches.cpc.CpcSketch;
import org.apache.datasketches.theta.UpdateSketch;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Estimates beside exact counts. Site, click and conversion are bits 1, 2 and 4 of a pattern. */
class EstimatorTest {
  private static final List<String> SEGMENTS = List.of("site", "click", "conversion");
  private static final int EXACT = 4096;
  private static final Map<String, IntPredicate> QUERIES =
      Map.of(
          "site | click", in -> (in & 3) != 0,
          "site & click", in -> (in & 3) == 3,
          "site - click", in -> (in & 3) == 1,
          "conversion - site", in -> (in & 5) == 4,
          "site & click & conversion", in -> in == 7,
          "(site - click) | click & conversion", in -> (in & 3) == 1 || (in & 6) == 6);

  private static final int[] EVEN = {0, 6000, 4000, 3000, 2000, 1500, 1000, 1500};
  private static final int[] DENSE = {0, 150_000, 60_000, 40_000, 9000, 9000, 9000, 9000};
  private static final int[] SKEWED = {0, 60_000, 9000, 600, 12, 300, 0, 25};

  static Stream<Arguments> populations() {
    return Stream.of(
        Arguments.of("even", EVEN, false, 150),
        Arguments.of("dense", DENSE, false, 40),
        Arguments.of("even, sampled", EVEN, true, 150));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("populations")
  @Tag("slow")
  void theIntervalHoldsAbout95TimesIn100(String name, int[] sizes, boolean sampled, int seeds)
      throws IOException {
    Map<String, Double> held = coverage(sizes, sampled, seeds);

    double mean = held.values().stream().mapToDouble(share -> share).average().orElseThrow();
    assertThat(held.toString(), mean, both(greaterThan(0.92)).and(lessThan(0.985)));
    assertThat(held.toString(), held.values(), everyItem(greaterThan(0.87)));
  }

  /** Whole numbers of visitors, and of bits, leave these intervals on the safe side. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theIntervalHoldsForAFewVisitorsAmongMany(boolean sampled) throws IOException {
    Map<String, Double> held = coverage(SKEWED, sampled, 80);

    assertThat(held.toString(), held.values(), everyItem(greaterThan(0.89)));
  }

  @Test
  void smallSetsAreExactEvenWhenTheirUnionIsNotSmall() throws IOException {
    int[] sizes = {0, 3000, 2900, 700, 3100, 200, 90, 1};
    Map<String, VisitorSet> sets = sketch(sizes, false, 1);

    for (String query : QUERIES.keySet()) {
      long exact = count(sizes, query);
      assertThat(query, estimate(query, sets), is(new Estimate(exact, exact, exact)));
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aSmallSetInsideALargeOneIsFoundWhole(boolean sampled) throws IOException {
    Map<String, VisitorSet> sets = sketch(new int[] {0, 90_000, 0, 0, 0, 500, 0, 0}, sampled, 1);

    Estimate overlap = estimate("conversion & site", sets);

    assertThat(List.of(overlap.size(), overlap.high()), contains(500L, 500L));
    assertThat(estimate("site & click", sets), is(new Estimate(0, 0, 0)));
  }

  @Test
  void anIntersectionNeverExceedsTheAnswerForEitherSide() throws IOException {
    int[] nested = {0, 0, 0, 30_000, 0, 0, 40, 5000};
    for (int seed = 0; seed < 20; seed++) {
      Map<String, VisitorSet> sets = sketch(nested, seed % 2 == 0, seed);
      for (String side : List.of("site", "conversion", "(site - conversion)", "(click - site)")) {
        Estimate overlap = estimate(side + " & click", sets);
        for (Estimate alone : List.of(estimate(side, sets), estimate("click", sets))) {
          assertThat(overlap.size(), lessThanOrEqualTo(alone.size()));
          assertThat(overlap.high(), lessThanOrEqualTo(alone.high()));
        }
        assertThat(
            overlap.size(),
            both(greaterThanOrEqualTo(overlap.low())).and(lessThanOrEqualTo(overlap.high())));
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"7, 600", "12, 9000"})
  void visitorsOfEveryOneOfManyDays(int days, long widest) throws IOException {
    Map<String, VisitorSet> sets = new LinkedHashMap<>();
    for (int day = 0; day < days; day++) {
      Sketcher visitors = new Sketcher();
      visitors.add(0, 8000);
      visitors.add(10_000L * (day + 1), 500);
      sets.put("site(\"" + day + "\")", visitors.finish(false));
    }

    Estimate loyal = estimate(String.join("&", sets.keySet()), sets);

    assertThat(8000L, both(greaterThanOrEqualTo(loyal.low())).and(lessThanOrEqualTo(loyal.high())));
    assertThat(loyal.high() - loyal.low(), lessThan(widest));
  }

  private static Map<String, Double> coverage(int[] sizes, boolean sampled, int seeds)
      throws IOException {
    Map<String, Double> held = new TreeMap<>();
    for (int seed = 0; seed < seeds; seed++) {
      Map<String, VisitorSet> sets = sketch(sizes, sampled, seed);
      for (String query : QUERIES.keySet()) {
        Estimate estimate = estimate(query, sets);
        long exact = count(sizes, query);
        held.merge(
            query,
            estimate.low() <= exact && exact <= estimate.high() ? 1.0 / seeds : 0,
            Double::sum);
      }
    }
    return held;
  }

  private static long count(int[] sizes, String query) {
    return IntStream.range(1, 8).filter(QUERIES.get(query)).mapToLong(in -> sizes[in]).sum();
  }

  private static Estimate estimate(String query, Map<String, VisitorSet> sets) throws IOException {
    return Estimator.estimate(
        QueryParser.parse(query),
        term ->
            term.days().size() == 1
                ? sets.get(Iterables.getOnlyElement(term.days().keySet()))
                : merged(term.days().keySet().stream().map(sets::get).toList()));
  }

  private static VisitorSet merged(List<VisitorSet> sets) {
    SetUnion union = new SetUnion();
    sets.forEach(union::add);
    return union.result();
  }

  private static Map<String, VisitorSet> sketch(int[] sizes, boolean sampled, long seed) {
    Map<String, VisitorSet> sets = new HashMap<>();
    for (int bit = 0; bit < SEGMENTS.size(); bit++) {
      Sketcher segment = new Sketcher();
      for (int in = 1; in < 8; in++) {
        segment.add((seed * 8 + in) << 32, (in >> bit & 1) * sizes[in]);
      }
      sets.put(SEGMENTS.get(bit), segment.finish(sampled));
    }
    return sets;
  }

  /** Its samples are smaller than large sketches, so that small sets show their errors. */
  private static final class Sketcher {
    private final CpcSketch cpc = new CpcSketch(VisitorSet.LG_K);
    private final UpdateSketch theta = UpdateSketch.builder().setNominalEntries(EXACT).build();

    void add(long first, int count) {
      for (long id = first; id < first + count; id++) {
        cpc.update(id);
        theta.update(id);
      }
    }

    VisitorSet finish(boolean sampled) {
      theta.rebuild();
      // A store merges even one sketch, which changes how it is estimated.
      return merged(
          List.of(
              new VisitorSet(cpc, sampled || !theta.isEstimationMode() ? theta.compact() : null)));
    }
  }
}
