package dev.footfall.testing;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;

import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import dev.footfall.testing.internal.SampleFeed;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TableFileTest {
  @ParameterizedTest
  @ValueSource(strings = {"csv", "jsonl"})
  void aSampleReadsBackAsItsRows(String format, @TempDir Path folder) throws IOException {
    List<Path> files =
        SampleFeed.write(folder, format, 2_000, 3, LocalDate.of(2026, 3, 1), 1, false);
    ObjectMapper mapper = format.equals("csv") ? new CsvMapper() : new ObjectMapper();
    ObjectReader reader = mapper.readerForMapOf(String.class);
    if (format.equals("csv")) {
      reader = reader.with(CsvSchema.emptySchema().withHeader());
    }
    List<Row> read = new ArrayList<>();
    for (Path file : files) {
      try (MappingIterator<Map<String, String>> rows = reader.readValues(file.toFile())) {
        rows.forEachRemaining(columns -> read.add(new Row(Row.Source.TABLE, columns)));
      }
    }
    assertThat(files, hasSize(3));
    assertThat(read, is(Traffic.table().withPeople().rows()));
  }
}
