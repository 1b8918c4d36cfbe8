package dev.footfall.parquet.internal;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.footfall.source.UnusableInputException;
import dev.footfall.testing.internal.DuckDb;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ParquetSourceTest {
  private static final List<Column> COLUMNS =
      Stream.of(ColumnType.values()).map(type -> type.named(type.name())).toList();

  @TempDir Path folder;

  @Test
  void aCopyOfATableFileHasTheSameBytes() throws IOException {
    Path original = writeEveryType();
    Path copy = folder.resolve("copy.parquet");
    try (ParquetSource source = new ParquetSource(original.toString());
        ParquetSink sink = new ParquetSink(copy.toString(), source.columns())) {
      assertThat(source.columns(), is(COLUMNS));
      while (source.next()) {
        long row = source.rowNumber() - 1;
        assertThat(source.text(1), is(row % 5 == 0 ? null : "id" + row));
        source.copyTo(sink);
      }
    }
    assertThat(Files.mismatch(original, copy), is(-1L));
  }

  @ParameterizedTest
  @ValueSource(strings = {"uncompressed", "snappy", "zstd", "gzip", "lz4_raw"})
  void readsPagesThatAreTooLargeForTheHeap(String codec) throws SQLException, IOException {
    Path file = folder.resolve("large.parquet");
    try (Connection duck = DuckDb.connect();
        Statement sql = duck.createStatement()) {
      sql.execute(
          "COPY (SELECT repeat(md5(i::TEXT), 100), i FROM range(3000) t(i)) TO %s (COMPRESSION %s)"
              .formatted(DuckDb.quote(file), codec));
    }

    try (ParquetSource source = new ParquetSource(file.toString())) {
      while (source.next()) {
        assertThat(source.text(0), is(DigestUtils.md5Hex("" + source.integer(1)).repeat(100)));
      }
      assertThat(source.rowNumber(), is(3000L));
    }
  }

  @Test
  void readsInt96AndDecimalsOfAnyLength() throws IOException {
    try (ParquetSource source = new ParquetSource(writeAsHiveDoes(Map.of()).toString())) {
      source.next();
      assertThat(source.value(0), is(Instant.parse("1970-01-02T00:00:01.000000005Z")));
      assertThat(source.value(1), is(new BigDecimal("-0.02")));
    }
  }

  @Test
  void namesACodecThatItLacks() {
    assertThat(
        assertThrows(UnusableInputException.class, () -> PageCodecs.of(CompressionCodecName.LZO))
            .getMessage(),
        containsString("is compressed with LZO"));
  }

  @Test
  void refusesANewerVersion() throws IOException {
    Path file = writeAsHiveDoes(Map.of(ParquetSink.VERSION_KEY, "99"));
    assertThat(refusal(file), containsString("hive.parquet has table version 99"));
  }

  @Test
  void refusesAFileThatIsCutShortOrAltered() throws IOException {
    Path file = writeEveryType();
    byte[] whole = Files.readAllBytes(file);
    Files.write(file, Arrays.copyOf(whole, whole.length - 9));
    assertThat(refusal(file), containsString("types.parquet is damaged"));
    Arrays.fill(whole, 40, 200, (byte) 1);
    Files.write(file, whole);
    assertThat(refusal(file), containsString("types.parquet is damaged"));
  }

  private static String refusal(Path file) {
    return assertThrows(
            UnusableInputException.class,
            () -> {
              try (ParquetSource source = new ParquetSource(file.toString())) {
                source.next();
              }
            })
        .getMessage();
  }

  private Path writeEveryType() throws IOException {
    Path file = folder.resolve("types.parquet");
    try (ParquetSink sink = new ParquetSink(file.toString(), COLUMNS)) {
      for (int row = 0; row < 500; row++) {
        for (Column column : COLUMNS) {
          writeCell(sink, column.type(), row);
        }
        sink.endRow();
      }
    }
    return file;
  }

  private static void writeCell(Cells cells, ColumnType type, int row) {
    if (row % 5 == 0) {
      cells.missing();
      return;
    }
    switch (type) {
      case TEXT -> cells.text("text" + row % 3);
      case ID, BYTES -> cells.text("id" + row);
      case DOUBLE -> cells.real(row / 7.0);
      case BOOLEAN -> cells.flag(row % 2 == 0);
      default -> cells.integer(row - 9);
    }
  }

  private Path writeAsHiveDoes(Map<String, String> footer) throws IOException {
    Path file = folder.resolve("hive.parquet");
    MessageType schema =
        MessageTypeParser.parseMessageType(
            "message hive { required int96 at; required binary amount (DECIMAL(20,2)); }");
    try (ParquetWriter<Group> writer =
        ExampleParquetWriter.builder(new LocalOutputFile(file))
            .withType(schema)
            .withExtraMetaData(footer)
            .build()) {
      writer.write(
          new SimpleGroup(schema)
              .append("at", new NanoTime(2_440_589, 1_000_000_005))
              .append("amount", Binary.fromConstantByteArray(new byte[] {-2})));
    }
    return file;
  }
}
