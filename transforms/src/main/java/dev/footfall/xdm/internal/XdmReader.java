package dev.footfall.xdm.internal;

import dev.footfall.source.internal.Cutter;
import dev.footfall.source.internal.FileBytes;
import dev.footfall.source.internal.RowReader;
import dev.footfall.source.internal.RowSink;
import dev.footfall.source.internal.SourceSettings;
import dev.footfall.storage.internal.InputFile;
import dev.footfall.tabular.internal.JsonMessages;
import java.io.IOException;

/** Reads a file of ExperienceEvents. */
record XdmReader(SourceSettings settings) implements RowReader {
  @Override
  public void read(FileBytes file, RowSink sink) throws IOException {
    ExperienceEvents events = new ExperienceEvents(settings, file.file().path(), sink);
    JsonMessages.read(file, settings, sink, events::parse);
    events.finishFile();
  }

  @Override
  public Cutter cutter(InputFile file) throws IOException {
    return JsonMessages.cutter(file, settings);
  }
}
