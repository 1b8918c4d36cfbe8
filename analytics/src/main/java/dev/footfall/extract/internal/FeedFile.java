package dev.footfall.extract.internal;

import dev.footfall.adobe.internal.HitFile;
import dev.footfall.event.Event;
import dev.footfall.export.internal.Export;
import dev.footfall.shuffle.internal.Progress;
import dev.footfall.source.internal.FileBytes;
import dev.footfall.storage.internal.InputFile;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One file of hits, as the values that are to be extracted.
 *
 * @param order its place among the inputs
 */
record FeedFile(InputFile file, HitFile hits, int order, Extraction extraction, Export export)
    implements Serializable {

  /** Takes a hit. Its session id is still to be filled in, unless it is excluded and has none. */
  interface Handler {
    void accept(List<@Nullable String> values, Event event, boolean excluded) throws IOException;
  }

  void read(Tally tally, Handler handler) throws IOException {
    try (FileBytes bytes = new FileBytes(file, Progress.BYTES_READ::add);
        SideFile rejects = new SideFile(export, SideFile.REJECTS, order, tally)) {
      file.readUnchanged(
          () ->
              hits.read(
                  bytes,
                  extraction.source(),
                  tally::warn,
                  columns ->
                      new HitSelector(columns, extraction, tally, rejects, handler)::select));
    }
  }
}
