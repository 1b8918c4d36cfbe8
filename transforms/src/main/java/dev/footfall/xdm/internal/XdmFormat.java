package dev.footfall.xdm.internal;

import dev.footfall.source.internal.FormatDefinition;
import dev.footfall.source.internal.JsonTrees;
import dev.footfall.source.internal.RecordParser;
import dev.footfall.source.internal.RowReader;
import dev.footfall.source.internal.RowSink;
import dev.footfall.source.internal.SourceSettings;
import dev.footfall.source.internal.TextCheck;
import dev.footfall.source.internal.TopicRecord;
import dev.footfall.storage.internal.InputFile;
import java.util.Set;

/** Adobe Experience Platform's ExperienceEvents, in JSON or Smile. It is read only when named. */
public final class XdmFormat implements FormatDefinition {
  @Override
  public Set<String> flags() {
    return Set.of("namespaces", "kinds", "excludeBots", "encoding", "heartbeat", "minimumVisit");
  }

  @Override
  public RowReader reader(InputFile file, SourceSettings settings) {
    return new XdmReader(settings);
  }

  @Override
  public RecordParser records(String header, SourceSettings settings, RowSink sink) {
    TextCheck check = TopicRecord.textCheck(settings, sink);
    ExperienceEvents events = new ExperienceEvents(settings, null, sink);
    return record ->
        events.parse(
            () ->
                JsonTrees.isSmile(record.bytes())
                    ? JsonTrees.parseSmile("the record", record.bytes())
                    : JsonTrees.parse("the record", record.decoded(check).text()),
            record);
  }
}
