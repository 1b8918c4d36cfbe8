package dev.footfall.pipelines;

import static dev.footfall.pipelines.CommandResult.lines;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;

import dev.footfall.testing.OutputFolder;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One file that is large enough for several workers to share. */
class LargeFileTest {
  private static final int ROWS = 10_000;

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"rows.csv", "rows.csv.gz"})
  void itsPartsAddUpToOneInput(String name) throws IOException {
    Path file = write(name, "2,5");

    OutputFolder tables = CommandResult.output("analyze", file, folder.resolve("out"));

    assertThat(lines(tables, "SELECT count(*), sum(revenue) FROM events"), contains("9999 3.7"));
    assertThat(lines(tables, "SELECT line, reason FROM rejects"), contains("9002 bad_time"));
    assertThat(tables.manifests().get(0).path("inputs").size(), is(1));
    assertThat(tables.manifests().get(0).at("/inputs/0/rows").asInt(), is(ROWS));
    assertThat(
        tables.manifests().get(0).at("/inputs/0/md5").asText(),
        is(DigestUtils.md5Hex(Files.readAllBytes(file))));
  }

  @Test
  void whatItsPartsLeaveInDoubtIsRefusedAsInASmallFile() throws IOException {
    assertThat(
        CommandResult.of("analyze", write("rows.csv", "2.5"), folder.resolve("out")).refusal(),
        containsString("revenue is \"1,200\", which may be thousands"));
  }

  @Test
  void anExtractOfItsPartsHasItsRowsInOrder() throws IOException {
    Path out = folder.resolve("hits");
    Path file = write("rows.csv", "2,5", 1_300);
    CommandResult.output("extract", file, out, "--select=visitor_id,revenue", "--outputFormat=csv");

    List<String> rows = new ArrayList<>();
    for (String part : List.of("extract-00000.csv", "extract-00001.csv")) {
      Files.readAllLines(out.resolve(part)).stream().skip(1).forEach(rows::add);
    }
    assertThat(
        rows.stream().map(row -> row.substring(0, row.indexOf(','))).toList(),
        is(
            IntStream.range(0, ROWS)
                .filter(row -> row != 9_000)
                .mapToObj(row -> "v" + row % 100)
                .toList()));
    assertThat(
        Files.readString(out.resolve("_rejects/extract-00000.jsonl")),
        containsString("\"line\":9002"));
    assertThat(
        CommandResult.of("extract", write("rows.csv", "2.5", 1_300), out, "--select=revenue")
            .refusal(),
        containsString("which may be thousands"));
  }

  private Path write(String name, String lastAmount) throws IOException {
    return write(name, lastAmount, 550);
  }

  /** Its last row's amount says what the comma in an early row's is. */
  private Path write(String name, String lastAmount, int paddingBytes) throws IOException {
    Random random = new Random(1);
    StringBuilder text = new StringBuilder("visitor_id;event_time;revenue;padding\n");
    byte[] padding = new byte[paddingBytes];
    for (int row = 0; row < ROWS; row++) {
      random.nextBytes(padding);
      text.append("v" + row % 100)
          .append(row == 9_000 ? ";never;" : ";2026-03-01T10:00:00Z;")
          .append(row == 2_000 ? "1,200" : row == ROWS - 1 ? lastAmount : "")
          .append(";" + HexFormat.of().formatHex(padding) + "\n");
    }
    Path file = folder.resolve(name);
    try (OutputStream stored = Files.newOutputStream(file);
        OutputStream out = name.endsWith(".gz") ? new GZIPOutputStream(stored) : stored) {
      out.write(text.toString().getBytes(UTF_8));
    }
    return file;
  }
}
