package dev.footfall.tabular.internal;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.startsWith;

import dev.footfall.event.Event;
import dev.footfall.format.internal.Format;
import dev.footfall.testing.internal.SharedData;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParquetEventReaderTest {
  @AutoClose private static Connection duckDb;

  @TempDir Path folder;

  @BeforeAll
  static void startDuckDb() throws SQLException {
    Properties settings = new Properties();
    settings.setProperty("autoinstall_known_extensions", "false");
    duckDb = DriverManager.getConnection("jdbc:duckdb:", settings);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "uncompressed",
        "snappy",
        "gzip",
        "zstd",
        "lz4_raw",
        "brotli",
        "zstd, PARQUET_VERSION v2"
      })
  void readsEveryRowGroupInEachCodec(String codec) throws Exception {
    Path file =
        write(
            "'v' || i % 7 visitor_id, 1772357400 + i event_time, nullif(i % 3, 0) quantity,"
                + " [i] list FROM range(5000) t(i)",
            "ROW_GROUP_SIZE 2048, COMPRESSION " + codec);
    List<Event> expected = new ArrayList<>();
    for (int i = 0; i < 5_000; i++) {
      expected.add(
          Event.at(Instant.ofEpochSecond(1_772_357_400L + i))
              .visitorId("v" + i % 7)
              .quantity(i % 3 == 0 ? null : new BigDecimal(i % 3))
              .build());
    }
    assertThat(ReadTable.of(Format.PARQUET, file).events, is(expected));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          TIMESTAMP_MS | 2026-03-01 09:30:00.5         | 2026-03-01T08:30:00.500Z
          TIMESTAMP    | 1969-03-01 09:30:00.000005    | 1969-03-01T08:30:00.000005Z
          TIMESTAMP_NS | 2026-03-01 09:30:00.000005999 | 2026-03-01T08:30:00.000005Z
          TIMESTAMPTZ  | 2026-03-01 09:30:00+00        | 2026-03-01T09:30:00Z
          DATE         | 2026-03-01                    | 2026-02-28T23:00:00Z
          DOUBLE       | 1772357400.25                 | 2026-03-01T09:30:00.250Z
          VARCHAR      | 2026-03-01T09:30Z             | 2026-03-01T09:30:00Z
          """)
  void readsTimes(String type, String value, Instant expected) throws Exception {
    Path file = write("'a' visitor_id, '%s'::%s event_time".formatted(value, type), "");
    assertThat(
        ReadTable.of(Format.PARQUET, file, "timeZone", "Europe/Berlin").each(Event::time),
        contains(expected));
  }

  @ParameterizedTest
  @ValueSource(strings = {"DECIMAL(9,2)", "DECIMAL(18,4)", "DECIMAL(38,10)", "FLOAT", "DOUBLE"})
  void readsAmounts(String type) throws Exception {
    Path file = write("'a' visitor_id, 0 event_time, (-1234.56)::" + type + " revenue", "");
    assertThat(
        ReadTable.of(Format.PARQUET, file).each(Event::revenue),
        contains(new BigDecimal("-1234.560000")));
  }

  @ParameterizedTest
  @CsvSource({
    "UBIGINT, 18446744073709551615",
    "UINTEGER, 4294967295",
    "UUID, f47ac10b-58cc-4372-a567-0e02b2c3d479",
    "BLOB, text"
  })
  void readsIdsInStructs(String type, String id) throws Exception {
    Path file = write("{'id': '%s'::%s, 'n': 1} who, 0 event_time".formatted(id, type), "");
    assertThat(
        ReadTable.of(Format.PARQUET, file, "columns", "visitor_id:who.id").each(Event::visitorId),
        contains(id));
  }

  @Test
  void rejectsByRowNumber() throws Exception {
    Path file = write("* FROM (VALUES ('a', 0), ('b', NULL)) t(visitor_id, event_time)", "");
    ReadTable found = ReadTable.of(Format.PARQUET, file);
    assertThat(found.rejects, contains("2 bad_time: event_time is empty, not a time"));
    assertThat(found.rawRejects, contains("{\"visitor_id\":\"b\",\"event_time\":null}"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          hadoop_lz4_compressed     | c1         | abc def abc def
          non_hadoop_lz4_compressed | c1         | abc def abc def
          float16_nonzeros_and_nans | x          | null 1.0 -2.0 null 0.0 -1.0 0.0 2.0
          fixed_length_byte_array   | flba_field | 000003e8 null
          unknown-logical-type      | column with known type | known string 1
          """)
  void readsOtherWritersFiles(String name, String column, String start) throws Exception {
    ReadTable found =
        ReadTable.of(
            Format.PARQUET,
            SharedData.find("parquet-testing/" + name + ".parquet"),
            "columns",
            "visitor_id:=v,event_time:=2026-01-01",
            "keep",
            column);
    assertThat(
        String.join(" ", found.each(event -> String.valueOf(event.kept().get(0)))),
        startsWith(start));
  }

  private Path write(String select, String options) throws SQLException {
    Path file = folder.resolve("day.parquet");
    try (Statement statement = duckDb.createStatement()) {
      statement.execute(
          "COPY (SELECT %s) TO '%s' (FORMAT parquet%s)"
              .formatted(select, file, options.isEmpty() ? "" : ", " + options));
    }
    return file;
  }
}
