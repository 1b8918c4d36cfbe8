package dev.footfall.tabular.internal;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.footfall.parquet.internal.ParquetSource;
import dev.footfall.source.internal.FileBytes;
import dev.footfall.source.internal.RawRow;
import dev.footfall.source.internal.RowReader;
import dev.footfall.source.internal.RowSink;
import dev.footfall.source.internal.SourceSettings;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/** Reads events from Parquet. */
record ParquetEventReader(SourceSettings settings) implements RowReader {
  @Override
  public void read(FileBytes file, RowSink sink) throws IOException {
    String path = file.file().path();
    EventMapper mapper = new EventMapper(settings, sink::warn);
    try (ParquetSource source = new ParquetSource(path)) {
      int[] positions = mapper.plan().positionsIn(source.names(), path);
      int[] used = Arrays.stream(positions).filter(at -> at != WantedColumn.ABSENT).toArray();
      source.select(used);

      RawRow raw = new CurrentRow(source, Arrays.stream(used).sorted().distinct().boxed().toList());
      while (source.next()) {
        mapper.emit(mapper.plan().rowOf(positions, source::value), raw, sink);
      }
    }
  }

  /** Shows the columns that were read as a JSON object. */
  private record CurrentRow(ParquetSource source, List<Integer> positions) implements RawRow {
    @Override
    public long line() {
      return source.rowNumber();
    }

    @Override
    public String text() {
      ObjectNode object = JsonNodeFactory.instance.objectNode();
      for (int position : positions) {
        object.put(source.names().get(position), Values.text(source.value(position)));
      }
      return object.toString();
    }
  }
}
