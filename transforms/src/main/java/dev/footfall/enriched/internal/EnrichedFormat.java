package dev.footfall.enriched.internal;

import dev.footfall.parquet.internal.ParquetSource;
import dev.footfall.source.internal.FileHead;
import dev.footfall.source.internal.FileNames;
import dev.footfall.source.internal.FormatDefinition;
import dev.footfall.source.internal.RecordParser;
import dev.footfall.source.internal.RowReader;
import dev.footfall.source.internal.RowSink;
import dev.footfall.source.internal.SourceSettings;
import dev.footfall.source.internal.TextCheck;
import dev.footfall.source.internal.TopicRecord;
import dev.footfall.storage.internal.InputFile;
import java.io.IOException;
import java.util.Set;
import java.util.function.ObjIntConsumer;

/** Snowplow's enriched events. */
public final class EnrichedFormat implements FormatDefinition {
  @Override
  public Set<String> flags() {
    return Set.of("timeFormat", "kinds", "excludeBots", "encoding", "heartbeat", "minimumVisit");
  }

  @Override
  public boolean recognises(FileHead head) throws IOException {
    if (FileNames.isParquet(head.file())) {
      try (ParquetSource source = new ParquetSource(head.file().path())) {
        return source.names().containsAll(EnrichedReader.NEEDED_NAMES)
            && !source.names().contains("visitor_id");
      }
    }
    return FileNames.mayBeSeparatedText(head.file())
        && head.lines().limit(1).anyMatch(EnrichedEvents::isEvent);
  }

  @Override
  public RowReader reader(InputFile file, SourceSettings settings) {
    return new EnrichedReader(settings);
  }

  @Override
  public RecordParser records(String header, SourceSettings settings, RowSink sink) {
    TextCheck check = TopicRecord.textCheck(settings, sink);
    EnrichedEvents events = new EnrichedEvents(EnrichedColumns.NAMES, settings, sink);
    return record -> events.parse(record.decoded(check));
  }

  @Override
  public boolean unpack(byte[] record, int longest, ObjIntConsumer<byte[]> items) {
    boolean isPacked = PackedRecords.isPacked(record);
    if (isPacked) {
      PackedRecords.unpack(record, longest, items);
    }
    return isPacked;
  }
}
