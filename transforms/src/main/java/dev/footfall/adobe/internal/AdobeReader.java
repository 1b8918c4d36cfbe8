package dev.footfall.adobe.internal;

import dev.footfall.source.internal.FileBytes;
import dev.footfall.source.internal.RowReader;
import dev.footfall.source.internal.RowSink;
import dev.footfall.source.internal.SourceSettings;
import java.io.IOException;

/** Reads a file of Adobe hits as events. */
public record AdobeReader(HitFile hits, SourceSettings settings) implements RowReader {
  @Override
  public void read(FileBytes file, RowSink sink) throws IOException {
    hits.read(file, settings, sink::warn, columns -> new HitParser(columns, settings, sink)::parse);
  }
}
