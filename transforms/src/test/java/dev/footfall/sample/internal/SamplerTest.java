package dev.footfall.sample.internal;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.closeTo;
import static org.hamcrest.Matchers.contains;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SamplerTest {
  @ParameterizedTest
  @ValueSource(doubles = {0.0001, 0.0029, 0.5})
  void keepsTheShareAskedFor(double share) {
    int visitors = 2_000_000;
    Sampler sampler = new Sampler(share);

    double kept = IntStream.range(0, visitors).filter(id -> sampler.keeps("7:" + id)).count();

    assertThat(kept, closeTo(share * visitors, 3 * Math.sqrt(share * visitors)));
  }

  @Test
  void keepsTheSameVisitorsInEveryRelease() {
    Sampler sampler = new Sampler(0.1);

    List<Integer> kept =
        IntStream.range(0, 50).filter(id -> sampler.keeps("7:" + id)).boxed().toList();

    assertThat(kept, contains(29, 32, 46));
  }
}
