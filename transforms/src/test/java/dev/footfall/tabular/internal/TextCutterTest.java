package dev.footfall.tabular.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.is;

import dev.footfall.format.internal.Format;
import dev.footfall.source.internal.Cutter;
import dev.footfall.source.internal.Evidence;
import dev.footfall.source.internal.FileBytes;
import dev.footfall.source.internal.FilePart;
import dev.footfall.source.internal.RowReader;
import dev.footfall.storage.internal.InputFile;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.function.IOConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A file read in parts gives what it gives in one piece. */
class TextCutterTest {
  private static final int PART_BYTES = 150_000;
  private static final int ROWS = 12_000;
  private static final String TIME = "2026-03-01T10:00:00Z";
  private static final List<String> PAGES =
      List.of(
          "\"two\nlines\"",
          "\"ends in a break\r\n\"",
          "\"holds\nv,%1$s,a row\nand,more\"".formatted(TIME),
          "\"never closed",
          "stray\" quote",
          "\"a \"\"quoted\"\" one\"",
          "one,too many",
          "café");

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6})
  void untidyCsvKeepsItsRowsAndLineNumbers(int seed) throws IOException {
    Random random = new Random(seed);
    String end = List.of("\n", "\r\n", "\r").get(seed % 3);
    String text =
        "\uFEFFA title"
            + end
            + "visitor_id,event_time,page_name"
            + end
            + rows(
                row -> {
                  String page =
                      random.nextInt(seed) == 0 ? PAGES.get(random.nextInt(PAGES.size())) : "home";
                  return "v" + row + "," + TIME + "," + page + end + (row % 97 == 0 ? end : "");
                });

    Path file = write("rows.csv", text.getBytes(UTF_8), seed % 2 == 0);

    assertThat(assertSameInParts(Format.CSV, file).rejects.size(), greaterThan(100));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void jsonLinesKeepTheirLineNumbers(boolean gzipped) throws IOException {
    String line = "{\"visitor_id\": \"v%d\", \"event_time\": \"" + TIME + "\"}\r\n";
    String text = rows(row -> row % 500 == 0 ? "{broken\n\n" : line.formatted(row));

    Path file = write("rows.jsonl", text.getBytes(UTF_8), gzipped);

    assertThat(assertSameInParts(Format.JSONL, file).rejects.size(), is(ROWS / 500));
  }

  @Test
  void aLaterPartMaySettleTheDecimalMarkOrOverturnIt() throws IOException {
    assertThat(evidenceOfAmounts("1,200", "3,5").suffices(), is(true));
    assertThat(evidenceOfAmounts("1,200", "3.5").suffices(), is(false));
    assertThat(evidenceOfAmounts("1,200", "3").suffices(), is(false));
  }

  @Test
  void badTextIsWeighedAgainstTheGoodTextOfAllParts() throws IOException {
    String good = new String("é".getBytes(UTF_8), ISO_8859_1);

    assertThat(evidenceOfValues("page_name", "é", good).suffices(), is(true));
    assertThat(evidenceOfValues("page_name", "é", "e").suffices(), is(false));
  }

  @Test
  void utf16IsNotCut() throws IOException {
    String text = "visitor_id,event_time\n" + rows(row -> "v," + TIME + "\n");
    InputFile file = inputOf(write("wide.csv", text.getBytes(UTF_16), false));

    assertThat(readerOf(Format.CSV, file).cutter(file).cut(PART_BYTES), is(empty()));
  }

  private Evidence evidenceOfAmounts(String early, String late) throws IOException {
    return evidenceOfValues("revenue", early, late);
  }

  /**
   * Of a file with one value past the rows that every part learns from, and one in its last row.
   */
  private Evidence evidenceOfValues(String column, String early, String late) throws IOException {
    String text =
        "visitor_id;event_time;%s\n".formatted(column)
            + rows(
                row ->
                    "v%d;%s;%s\n"
                        .formatted(row, TIME, row == 2_000 ? early : row == ROWS - 1 ? late : "1"));
    return inParts(Format.CSV, write("values.csv", text.getBytes(ISO_8859_1), false)).evidence;
  }

  private static ReadTable assertSameInParts(Format format, Path file) throws IOException {
    ReadTable whole = ReadTable.of(format, file);
    ReadTable parts = inParts(format, file);
    assertThat(parts.rejects, is(whole.rejects));
    assertThat(parts.rawRejects, is(whole.rawRejects));
    assertThat(parts.events.equals(whole.events), is(true));
    assertThat(parts.evidence.suffices(), is(true));
    return whole;
  }

  private static ReadTable inParts(Format format, Path path) throws IOException {
    InputFile file = inputOf(path);
    RowReader reader = readerOf(format, file);
    ReadTable found = new ReadTable();
    found.evidence = new Evidence();
    int[] count = {0};
    IOConsumer<IOConsumer<FileBytes>> read =
        choice -> {
          try (FileBytes bytes = new FileBytes(file, ignored -> {})) {
            choice.accept(bytes);
            reader.read(bytes, found);
            count[0]++;
          }
        };
    Cutter cutter = reader.cutter(file);
    for (FilePart part : cutter.cut(PART_BYTES)) {
      read.accept(bytes -> bytes.keepTo(part));
    }
    if (cutter.needsUnpacking()) {
      try (FileBytes packed = new FileBytes(file, ignored -> {})) {
        boolean isCut =
            cutter.cutUnpacked(
                packed.decompressed(),
                PART_BYTES,
                (part, text) -> read.accept(bytes -> bytes.keepTo(part, text)));
        assertThat(isCut, is(true));
      }
    }
    assertThat(count[0], greaterThan(1));
    return found;
  }

  private static RowReader readerOf(Format format, InputFile file) {
    return format.definition().reader(file, ReadTable.settings());
  }

  private static InputFile inputOf(Path path) throws IOException {
    return new InputFile(path.toString(), Files.size(path), 0);
  }

  private static String rows(IntFunction<String> row) {
    return IntStream.range(0, ROWS).mapToObj(row).collect(Collectors.joining());
  }

  private Path write(String name, byte[] bytes, boolean gzipped) throws IOException {
    Path file = folder.resolve(gzipped ? name + ".gz" : name);
    try (OutputStream stored = Files.newOutputStream(file);
        OutputStream out = gzipped ? new GZIPOutputStream(stored) : stored) {
      out.write(bytes);
    }
    return file;
  }
}
