package dev.footfall.adobe.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import dev.footfall.source.internal.Encoding;
import dev.footfall.testing.internal.SharedData;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HitScannerTest {
  private static List<List<String>> scan(InputStream in, int width, BitSet wanted)
      throws IOException {
    HitScanner scanner =
        new HitScanner(
            width, wanted, new HitText("hits", Encoding.strict(UTF_8), false, warning -> {}));
    scanner.start(in, "hits", 1);
    List<List<String>> rows = new ArrayList<>();
    for (HitRow row = scanner.next(); row != null; row = scanner.next()) {
      List<String> values = new ArrayList<>(List.of(row.line() + "/" + row.width()));
      wanted.stream().mapToObj(row::text).map(Strings::nullToEmpty).forEach(values::add);
      rows.add(values);
    }
    return rows;
  }

  private static List<List<String>> scan(String text, int width) throws IOException {
    return scan(new ByteArrayInputStream(text.getBytes(UTF_8)), width, all(width));
  }

  private static BitSet all(int width) {
    BitSet wanted = new BitSet();
    wanted.set(0, width);
    return wanted;
  }

  @Test
  void readsThePublicEscapeTest() throws IOException {
    try (InputStream in = Files.newInputStream(SharedData.find("adobe/stevja1/TestFile.txt"))) {
      List<List<String>> rows = scan(in, 5, all(5));

      assertThat(rows, hasSize(3));
      assertThat(
          rows.get(2),
          contains(
              "7/5", "123-abc", "3", "test\\field\\one", "test\tfield\ttwo", "test\nfield\nthree"));
    }
  }

  @Test
  void aSeparatorIsRealAfterAnEvenRunOfBackslashes() throws IOException {
    assertThat(scan("a\\\\\tb\\\\\\\tc\n", 2), contains(List.of("1/2", "a\\", "b\\\tc")));
  }

  @Test
  void aBackslashBeforeALetterOrAtTheEndIsKept() throws IOException {
    assertThat(
        scan("C:\\new\\table\t\"x\\", 2), contains(List.of("1/2", "C:\\new\\table", "\"x\\")));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6})
  void anyRowsComeBackAsTheyWereWritten(int seed) throws IOException {
    Random random = new Random(seed);
    int width = 2 + random.nextInt(400);
    BitSet wanted = new BitSet();
    random.ints(seed * seed, 0, width).forEach(wanted::set);
    StringBuilder file = new StringBuilder();
    List<List<String>> expected = new ArrayList<>();
    long line = 1;
    while (file.length() < 700_000) {
      List<String> values = new ArrayList<>(List.of(line + "/" + width));
      for (int column = 0; column < width; column++) {
        String value = column == 0 ? "id" : randomValue(random);
        file.append(value.replaceAll("[\t\n\\\\]", "\\\\$0"))
            .append(column + 1 < width ? '\t' : '\n');
        line += CharMatcher.is('\n').countIn(value);
        if (wanted.get(column)) {
          values.add(value);
        }
      }
      line++;
      expected.add(values);
    }

    InputStream in = new ByteArrayInputStream(file.toString().getBytes(UTF_8));
    assertThat(scan(in, width, wanted), is(expected));
  }

  /** Mostly empty, as in a real feed, and with the bytes next to those that the scan looks for. */
  private static String randomValue(Random random) {
    String letters = random.nextInt(10) == 0 ? "\t\n\\ab" : "ab0 \b\u000b\u0001[]é\u0089\u008aܜ";
    StringBuilder value = new StringBuilder();
    for (int left = random.nextInt(4) == 0 ? random.nextInt(40) : 0; left > 0; left--) {
      value.append(letters.charAt(random.nextInt(letters.length())));
    }
    return value.toString();
  }
}
