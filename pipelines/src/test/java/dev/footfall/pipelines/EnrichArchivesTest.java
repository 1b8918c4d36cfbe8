package dev.footfall.pipelines;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;

import com.google.common.primitives.Bytes;
import com.google.common.primitives.Ints;
import dev.footfall.testing.internal.traffic.CollectorRecord;
import dev.footfall.testing.internal.traffic.PackedRecord;
import io.airlift.compress.lzo.LzopHadoopStreams;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.beam.sdk.util.VarInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The S3 loader's archives of raw records. */
class EnrichArchivesTest {
  @TempDir Path folder;

  /** Its query has a newline, and is long enough that a few fill a buffer. */
  private static CollectorRecord view(int number) {
    return CollectorRecord.get("/i", "e=pv&tid=" + number + "&x=\n" + "y".repeat(9_000));
  }

  private static byte[] structs(int from, int to) {
    return Bytes.concat(
        IntStream.range(from, to)
            .mapToObj(i -> Bytes.concat(view(i).bytes(), new byte[] {'\n'}))
            .toArray(byte[][]::new));
  }

  private CommandResult enrich(String name, byte[] content) throws IOException {
    Files.write(Files.createDirectories(folder.resolve("raw")).resolve(name), content);
    return CommandResult.of("enrich", folder.resolve("raw"), folder.resolve("out"));
  }

  private void assertEventsAreTheFirst(int count) throws IOException {
    assertThat(
        EnrichRun.lines(folder.resolve("out/good")).stream()
            .map(line -> Integer.valueOf(line.split("\t")[7]))
            .sorted()
            .toList(),
        is(IntStream.range(0, count).boxed().toList()));
  }

  @Test
  void gzippedThriftIsReadPastADamagedRecord() throws IOException {
    byte[] cut = Arrays.copyOf(view(-1).bytes(), 100);
    byte[] archive = Bytes.concat(structs(0, 40), cut, structs(40, 80), view(80).bytes());
    assertThat(
        enrich("a.gz", PackedRecord.GZIP.around(archive)).summary(),
        containsString("82 records read"));
    assertEventsAreTheFirst(81);
    assertThat(
        EnrichRun.lines(folder.resolve("out/bad")),
        contains(containsString('"' + Base64.getEncoder().encodeToString(cut) + '"')));
  }

  @Test
  void lzoBlocksAreReadAndTheirIndexIsNot() throws IOException {
    byte[] archive = lzo(Bytes.concat(block(0, 50), block(50, 70)));
    assertThat(
        enrich("a.lzo", Arrays.copyOf(archive, archive.length - 9)).refusal(),
        containsString("a.lzo is damaged or cut short"));
    assertThat(
        enrich("a.lzo", lzo("a line of text, and no block".getBytes(UTF_8))).refusal(),
        containsString("if it holds lines, unpack it"));
    Files.write(folder.resolve("raw/a.lzo.index"), new byte[] {0, 0, 0, 0, 0, 0, 0, 38});
    assertThat(enrich("a.lzo", archive).summary(), containsString("70 records read"));
    assertEventsAreTheFirst(70);
  }

  @Test
  void anArchiveThatGrowsGivesEachRecordOnceEvenOneThatWasCut() throws IOException {
    byte[] whole = structs(0, 5);
    int record = whole.length / 5;
    for (int size : List.of(record - 1, 2 * record, 3 * record + 100, whole.length)) {
      enrich("archive", Arrays.copyOf(whole, size)).summary();
    }
    assertEventsAreTheFirst(5);
    assertThat(EnrichRun.lines(folder.resolve("out/bad")), hasSize(1));
  }

  /** As Elephant Bird writes it. */
  private static byte[] block(int from, int to) throws IOException {
    ByteArrayOutputStream message = new ByteArrayOutputStream();
    message.write(HexFormat.of().parseHex("08011206627974655b5d"));
    for (int i = from; i < to; i++) {
      message.write(0x1a);
      VarInt.encode(view(i).bytes().length, message);
      message.write(view(i).bytes());
    }
    return Bytes.concat(
        HexFormat.of().parseHex("29d8d50658cd4c29b2bc57992171bdff"),
        Ints.toByteArray(Integer.reverseBytes(message.size())),
        message.toByteArray());
  }

  private static byte[] lzo(byte[] plain) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new LzopHadoopStreams().createOutputStream(packed)) {
      out.write(plain);
    }
    return packed.toByteArray();
  }
}
