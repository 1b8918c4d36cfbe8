package dev.footfall.parquet.internal;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ColumnBatchesTest {
  private static final MessageType SCHEMA =
      MessageTypeParser.parseMessageType(
          """
          message row {
            required int32 small; optional int64 large; optional boolean flag;
            optional float single; optional double real; optional binary text (STRING);
            optional fixed_len_byte_array(2) pair; repeated binary words (STRING);
          }""");

  @TempDir Path folder;

  /** Dictionaries overflow part of the way, and some rows' lists are longer than a batch. */
  @ParameterizedTest
  @CsvSource({
    "PARQUET_1_0, true, false",
    "PARQUET_1_0, false, false",
    "PARQUET_2_0, true, false",
    "PARQUET_2_0, false, true"
  })
  void readsWhatParquetsLibraryWritesInEachEncoding(
      WriterVersion version, boolean hasDictionary, boolean splitsBytes) throws IOException {
    Path file = folder.resolve("encoded.parquet");
    List<List<Object>> written = new ArrayList<>();
    Random random = new Random(1);
    try (ParquetWriter<Group> out =
        ExampleParquetWriter.builder(new LocalOutputFile(file))
            .withType(SCHEMA)
            .withWriterVersion(version)
            .withDictionaryEncoding(hasDictionary)
            .withByteStreamSplitEncoding(splitsBytes)
            .withDictionaryPageSize(8_000)
            .withPageRowCountLimit(700)
            .withRowGroupRowCountLimit(4_000)
            .build()) {
      for (int row = 0; row < 6_000; row++) {
        Group group = new SimpleGroup(SCHEMA);
        written.add(fill(group, row, random));
        out.write(group);
      }
    }

    List<List<Object>> read = new ArrayList<>();
    try (ParquetSource source = new ParquetSource(file.toString())) {
      ListColumn words = source.lists().get(0);
      source.select(List.of(words), 0, 1, 2, 3, 4, 5, 6);
      while (source.next()) {
        List<Object> row = new ArrayList<>();
        for (int column = 0; column < source.names().size(); column++) {
          if (!source.isNull(column)) {
            row.add(source.value(column));
          }
        }
        for (int index = 0; index < words.size(); index++) {
          row.add(words.value(index));
        }
        read.add(row);
      }
    }
    assertThat(read, is(written));
  }

  /** Gives the values that are not null. Whole pages have none but the first. */
  private static List<Object> fill(Group group, int row, Random random) {
    int number = random.nextInt(row / 3 + 1) - 5;
    List<Object> values = new ArrayList<>(List.of(BigDecimal.valueOf(number)));
    group.add("small", number);
    if (row / 1_500 != 2 && random.nextInt(9) > 0) {
      group.add("large", (long) number << 33);
      group.add("flag", number % 3 == 0);
      group.add("single", number / 2f);
      group.add("real", number / 4.0);
      group.add("text", "valué " + number);
      group.add("pair", "a" + row % 10);
      values.addAll(
          List.of(
              BigDecimal.valueOf((long) number << 33),
              number % 3 == 0,
              BigDecimal.valueOf(number / 2.0),
              BigDecimal.valueOf(number / 4.0),
              "valué " + number,
              "613" + row % 10));
    }
    for (int left = row % 1_000 == 999 ? 1_300 : random.nextInt(4); left > 0; left--) {
      group.add("words", "word " + (left + number));
      values.add("word " + (left + number));
    }
    return values;
  }
}
