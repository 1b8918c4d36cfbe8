package dev.footfall.xdm.internal;

import dev.footfall.source.internal.FormatDefinition;
import dev.footfall.source.internal.RecordParser;
import dev.footfall.source.internal.RowReader;
import dev.footfall.source.internal.RowSink;
import dev.footfall.source.internal.SourceSettings;
import dev.footfall.storage.internal.InputFile;
import dev.footfall.tabular.internal.JsonMessages;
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
    return JsonMessages.records(settings, sink, new ExperienceEvents(settings, null, sink)::parse);
  }
}
