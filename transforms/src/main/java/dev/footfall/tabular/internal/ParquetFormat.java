package dev.footfall.tabular.internal;

import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.FileNames;
import dev.footfall.source.internal.RecordParser;
import dev.footfall.source.internal.RowReader;
import dev.footfall.source.internal.RowSink;
import dev.footfall.source.internal.SourceSettings;
import dev.footfall.storage.internal.InputFile;
import java.util.Set;

/** A table in Parquet. */
public final class ParquetFormat extends TableFormat {
  @Override
  public Set<String> flags() {
    return FLAGS;
  }

  @Override
  public boolean isNamed(InputFile file, SourceSettings settings) {
    return FileNames.isParquet(file);
  }

  @Override
  RowReader tableReader(SourceSettings settings) {
    return new ParquetEventReader(settings);
  }

  @Override
  public RecordParser records(String header, SourceSettings settings, RowSink sink) {
    throw new UnusableInputException(
        "A topic's records cannot be Parquet. Pass their own format, such as --format=jsonl.");
  }
}
