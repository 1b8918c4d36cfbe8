package dev.footfall.pipelines;

import static java.util.stream.Collectors.joining;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.footfall.engine.ReadTable;
import dev.footfall.source.UnusableInputException;
import dev.footfall.testing.internal.Checkout;
import dev.footfall.testing.internal.DuckDb;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.testing.PAssert;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reads a folder that version 1 began and this version continued, as DuckDB does. */
class ReadTableTest {
  private static DailyFolder daily;

  @BeforeAll
  static void continueAnOlderFolder(@TempDir Path folder) throws IOException {
    Path fixture = Checkout.root().resolve("pipelines/src/test/resources/folders/v1-table");
    daily = DailyFolder.in(folder);
    PathUtils.copyDirectory(fixture.resolve("output"), daily.output());
    daily.runEach(OlderFolder.in(fixture).later().subList(0, 1));
    Files.writeString(daily.output().resolve("sessions/notes.txt"), "not a table's file");
  }

  /** Between them, these have columns of every type. */
  @ParameterizedTest
  @ValueSource(strings = {"sessions", "conversions", "attribution", "hourly", "uniques"})
  void rowsHaveEveryColumnOfAnyFileAndTheDate(String table) {
    String files =
        "read_parquet(%s, hive_partitioning = true, union_by_name = true)"
            .formatted(DuckDb.quote(daily.output().resolve(table) + "/*/*.parquet"));
    List<Map<String, Object>> expected = daily.tables().query("FROM " + files);
    List<String> columns = expected.get(0).keySet().stream().sorted().toList();
    Pipeline pipeline = Pipeline.create();

    PCollection<Row> rows = pipeline.apply(ReadTable.from(daily.output().toString(), table));

    assertThat(rows.getSchema().getFieldNames().stream().sorted().toList(), is(columns));
    PAssert.that(
            rows.apply(
                MapElements.into(TypeDescriptors.strings())
                    .via(
                        row ->
                            columns.stream()
                                .map(name -> text(row.getValue(name)))
                                .collect(joining("|")))))
        .containsInAnyOrder(
            expected.stream()
                .map(row -> columns.stream().map(name -> text(row.get(name))).collect(joining("|")))
                .toList());
    pipeline.run().waitUntilFinish();
  }

  @Test
  void aTableThatIsNotThereIsRefused() {
    ReadTable misspelt = ReadTable.from(daily.output().toString(), "session");
    assertThat(
        assertThrows(UnusableInputException.class, () -> Pipeline.create().apply(misspelt))
            .getMessage(),
        containsString("has no files of a table session."));
  }

  private static String text(Object value) {
    if (value instanceof byte[] bytes) {
      return HexFormat.of().formatHex(bytes);
    }
    return value instanceof Number
        ? new BigDecimal(value.toString()).stripTrailingZeros().toPlainString()
        : String.valueOf(value);
  }
}
