package dev.footfall.tabular.internal;

import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.RecordParser;
import dev.footfall.source.internal.RowReader;
import dev.footfall.source.internal.RowSink;
import dev.footfall.source.internal.SourceSettings;
import dev.footfall.source.internal.TextCheck;
import dev.footfall.source.internal.TopicRecord;
import dev.footfall.storage.internal.Storage;
import java.io.IOException;
import java.util.Set;

/** Text with a header and any separator. A file that no other format claims is taken for this. */
public final class CsvFormat extends TableFormat {
  @Override
  public Set<String> flags() {
    return TEXT_FLAGS;
  }

  @Override
  RowReader tableReader(SourceSettings settings) {
    return new CsvEventReader(settings);
  }

  @Override
  public boolean needsHeader() {
    return true;
  }

  @Override
  public String readHeader(String path, SourceSettings settings) throws IOException {
    if (Storage.of(path).find(path).isEmpty()) {
      throw new UnusableInputException(
          "--header names " + path + ", which is no file. Give it the row of column names.");
    }
    return CsvRecords.headerOf(path, settings);
  }

  @Override
  public RecordParser records(String header, SourceSettings settings, RowSink sink) {
    checkFlags(settings);
    TextCheck check = TopicRecord.textCheck(settings, sink);
    CsvRecords csv = new CsvRecords(header, settings, sink);
    return record -> csv.parse(record.decoded(check));
  }
}
