package dev.footfall.sort.internal;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import dev.footfall.codec.Encoder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExternalSorterTest {
  @ParameterizedTest(name = "within {0} bytes")
  @ValueSource(longs = {1, 300_000, 1 << 30})
  void sortsAsUnsignedBytesWhateverTheBudget(long budget) throws IOException {
    Random random = new Random(budget);
    List<String> expected = new ArrayList<>();
    List<String> actual = new ArrayList<>();
    try (ExternalSorter sorter = new ExternalSorter(budget)) {
      Encoder record = new Encoder();
      for (int i = 0; i < 40_000; i++) {
        record.clear();
        // Few values and short lengths make many ties, and records that are prefixes of others.
        random.ints(random.nextInt(24), -1, 2).forEach(record::writeByte);
        sorter.add(record);
        expected.add(HexFormat.of().formatHex(record.toByteArray()));
      }
      RecordCursor sorted = sorter.sorted();
      while (sorted.next()) {
        int start = sorted.offset();
        actual.add(HexFormat.of().formatHex(sorted.array(), start, start + sorted.length()));
      }
    }

    Collections.sort(expected);
    assertThat(actual, is(expected));
  }
}
