package dev.footfall.uniques.internal;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SketchBuilderTest {
  @ParameterizedTest
  @ValueSource(ints = {0, 1, 15, 16, 17, 40, 5_000, 9_000})
  void theBytesAreThoseOfLiveSketchesHoweverTheSetIsPutTogether(int count) {
    for (SketchSize size : SketchSize.values()) {
      Random random = new Random(count);
      Sketches expected = new Sketches(size, /* hasTheta= */ true);
      List<SketchBuilder> parts =
          Stream.generate(() -> new SketchBuilder(size))
              .limit(3)
              .collect(Collectors.toCollection(ArrayList::new));
      for (int i = 0; i < 2 * count; i++) {
        int part = random.nextInt(parts.size());
        expected.add("v" + i / 2);
        parts.get(part).add("v" + i / 2);
        if (random.nextInt(count) < 3) {
          parts.set(part, throughBytes(parts.get(part)));
        }
      }

      SketchBuilder all = parts.get(0);
      all.merge(parts.get(1));
      all.merge(throughBytes(parts.get(2)));

      assertArrayEquals(expected.cpcBytes(), all.toBytes());
      assertArrayEquals(expected.thetaBytes(), all.thetaBytes());
    }
  }

  private static SketchBuilder throughBytes(SketchBuilder builder) {
    Encoder out = new Encoder();
    builder.encode(out);
    return SketchBuilder.decode(new Decoder(out.array()));
  }
}
