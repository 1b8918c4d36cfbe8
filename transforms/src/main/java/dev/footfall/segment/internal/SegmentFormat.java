package dev.footfall.segment.internal;

import dev.footfall.source.internal.Cutter;
import dev.footfall.source.internal.FileBytes;
import dev.footfall.source.internal.FileHead;
import dev.footfall.source.internal.FileNames;
import dev.footfall.source.internal.FormatDefinition;
import dev.footfall.source.internal.RecordParser;
import dev.footfall.source.internal.RowReader;
import dev.footfall.source.internal.RowSink;
import dev.footfall.source.internal.SourceSettings;
import dev.footfall.storage.internal.InputFile;
import dev.footfall.tabular.internal.JsonMessages;
import java.io.IOException;
import java.util.Set;

/** Segment's and RudderStack's messages. */
public final class SegmentFormat implements FormatDefinition {
  @Override
  public Set<String> flags() {
    return Set.of("kinds", "excludeBots", "encoding");
  }

  @Override
  public boolean recognises(FileHead head) throws IOException {
    return !FileNames.isParquet(head.file()) && Messages.isMessage(JsonMessages.first(head));
  }

  @Override
  public RowReader reader(InputFile file, SourceSettings settings) {
    return new Reader(settings);
  }

  @Override
  public RecordParser records(String header, SourceSettings settings, RowSink sink) {
    return JsonMessages.records(settings, sink, new Messages(settings, null, sink)::parse);
  }

  private record Reader(SourceSettings settings) implements RowReader {
    @Override
    public void read(FileBytes file, RowSink sink) throws IOException {
      Messages messages = new Messages(settings, file.file().path(), sink);
      JsonMessages.read(file, settings, sink, messages::parse);
      messages.finishFile();
    }

    @Override
    public Cutter cutter(InputFile file) throws IOException {
      return JsonMessages.cutter(file, settings);
    }
  }
}
