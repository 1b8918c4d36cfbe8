package dev.footfall.uniques;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.closeTo;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;

import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.testing.PAssert;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.values.KV;
import org.junit.jupiter.api.Test;

class ApproximateUniquesTest {
  @Test
  void countsEachKeysIdsAndTheirUnion() {
    List<KV<String, String>> visits = new ArrayList<>();
    for (int i = 0; i < 6_000; i++) {
      visits.add(KV.of(i % 2 == 0 ? "monday" : "tuesday", "visitor-" + i % 3_001));
    }
    visits.add(KV.of("sunday", "ann"));
    Pipeline pipeline = Pipeline.create();

    PAssert.thatMap(pipeline.apply(Create.of(visits)).apply(ApproximateUniques.perKey()))
        .satisfies(
            days -> {
              UniqueSketch monday = days.get("monday");
              assertThat(days.get("sunday").estimate(), closeTo(1, 0.001));
              assertThat(monday.estimate(), closeTo(3_000, 30));
              assertThat(monday.low(), lessThan(monday.estimate()));
              assertThat(monday.high(), greaterThan(monday.estimate()));
              assertThat(monday.union(days.get("tuesday")).estimate(), closeTo(3_001, 30));
              return null;
            });
    assertThat(pipeline.run().waitUntilFinish(), is(PipelineResult.State.DONE));
  }
}
