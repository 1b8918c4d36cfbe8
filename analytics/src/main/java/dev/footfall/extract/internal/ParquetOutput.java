package dev.footfall.extract.internal;

import dev.footfall.parquet.internal.ColumnType;
import dev.footfall.parquet.internal.ParquetSink;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes hits as Parquet. Every column is text, as it is in the feed. */
final class ParquetOutput implements HitOutput {
  private final ParquetSink sink;

  ParquetOutput(String path, List<String> names) throws IOException {
    sink = new ParquetSink(path, names.stream().map(ColumnType.TEXT::named).toList());
  }

  @Override
  public void add(List<@Nullable String> values) {
    values.forEach(sink::text);
    sink.endRow();
  }

  @Override
  public void close() throws IOException {
    sink.close();
  }
}
