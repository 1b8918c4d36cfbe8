package dev.footfall.serving.internal.sketch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.closeTo;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.footfall.uniques.internal.SketchBuilder;
import dev.footfall.uniques.internal.SketchSize;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.datasketches.cpc.CpcSketch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VisitorSetTest {
  private static SketchBuilder sketch(SketchSize size, int first, int count) {
    SketchBuilder builder = new SketchBuilder(size);
    IntStream.range(first, first + count).forEach(id -> builder.add("v" + id));
    return builder;
  }

  private static VisitorSet read(SketchBuilder builder) throws IOException {
    return VisitorSet.read(builder.toBytes(), builder.thetaBytes());
  }

  /** CPC has another stored form from about 6,000, 33,000 and 220,000 visitors. */
  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 4096, 4097, 20_000, 100_000, 400_000})
  void whatAnalyzeWritesIsReadAndSurvivesACell(int count) throws IOException {
    for (SketchSize size : SketchSize.values()) {
      VisitorSet set = SketchCells.decode(SketchCells.encode(read(sketch(size, 0, count))));

      assertThat(set.cpc().getEstimate(), closeTo(count, 1 + count / 100.0));
      assertThat(set.isExact(), is(count <= size.entries()));
    }
  }

  @Test
  void aUnionDoesNotDependOnWhatWasMergedBeforehand() throws IOException {
    SetUnion atOnce = new SetUnion();
    SetUnion early = new SetUnion();
    SetUnion late = new SetUnion();
    for (int day = 0; day < 4; day++) {
      VisitorSet set = read(sketch(SketchSize.LARGE, day * 50_000, 20_000 + day * 45_000));
      atOnce.add(set);
      (day % 2 == 0 ? late : early).add(set);
    }
    late.add(early.result());

    assertThat(SketchCells.encode(late.result()), is(SketchCells.encode(atOnce.result())));
  }

  @ParameterizedTest
  @ValueSource(ints = {300, 50_000})
  void damageIsRefused(int count) {
    SketchBuilder builder = sketch(SketchSize.LARGE, 0, count);
    byte[] cpc = builder.toBytes();
    byte[] theta = builder.thetaBytes();

    for (UnaryOperator<byte[]> damage :
        List.<UnaryOperator<byte[]>>of(
            bytes -> Arrays.copyOf(bytes, bytes.length / 2),
            bytes -> Arrays.copyOf(bytes, 3),
            bytes -> "not a sketch at all".getBytes(UTF_8),
            bytes -> overwrite(bytes, bytes.length / 2, 64),
            bytes -> overwrite(bytes, 8, 1))) {
      assertThrows(DamagedSketchException.class, () -> VisitorSet.read(damage.apply(cpc), null));
      assertThrows(DamagedSketchException.class, () -> VisitorSet.read(cpc, damage.apply(theta)));
    }
    byte[] ofAnotherSet = sketch(SketchSize.LARGE, 0, count / 2).thetaBytes();
    assertThrows(DamagedSketchException.class, () -> VisitorSet.read(cpc, ofAnotherSet));
    assertThrows(
        DamagedSketchException.class, () -> VisitorSet.read(new CpcSketch(11).toByteArray(), null));
  }

  @Test
  void anyChangedByteOfACellIsNoticed() throws IOException {
    byte[] cell = SketchCells.encode(read(sketch(SketchSize.STANDARD, 0, 20)));

    for (int i = 0; i < cell.length; i++) {
      byte[] changed = overwrite(cell, i, 1);
      assertThrows(DamagedSketchException.class, () -> SketchCells.decode(changed));
    }
  }

  private static byte[] overwrite(byte[] bytes, int from, int count) {
    byte[] changed = bytes.clone();
    IntStream.range(from, from + count).forEach(i -> changed[i] ^= (byte) 0x91);
    return changed;
  }
}
