package dev.footfall.tabular.internal;

import dev.footfall.source.internal.FileNames;
import dev.footfall.source.internal.RecordParser;
import dev.footfall.source.internal.RowReader;
import dev.footfall.source.internal.RowSink;
import dev.footfall.source.internal.SourceSettings;
import dev.footfall.source.internal.TextCheck;
import dev.footfall.source.internal.TopicRecord;
import dev.footfall.storage.internal.InputFile;
import java.util.Set;

/** One JSON object a line, or a record. */
public final class JsonLinesFormat extends TableFormat {
  @Override
  public Set<String> flags() {
    return TEXT_FLAGS;
  }

  @Override
  public boolean isNamed(InputFile file, SourceSettings settings) {
    return FileNames.isJson(file);
  }

  @Override
  RowReader tableReader(SourceSettings settings) {
    return new JsonLinesReader(settings);
  }

  @Override
  public RecordParser records(String header, SourceSettings settings, RowSink sink) {
    checkFlags(settings);
    TextCheck check = TopicRecord.textCheck(settings, sink);
    JsonLineParser json = new JsonLineParser(settings, sink);
    return record -> json.emit(record.decoded(check), sink);
  }
}
