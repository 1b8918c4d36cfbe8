package dev.footfall.extract.internal;

import dev.footfall.adobe.internal.AdobeReader;
import dev.footfall.event.Event;
import dev.footfall.export.internal.Export;
import dev.footfall.format.internal.InputPlanner;
import dev.footfall.shuffle.internal.Progress;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.FileBytes;
import dev.footfall.source.internal.FilePart;
import dev.footfall.source.internal.PlannedInput;
import dev.footfall.source.internal.RowReader;
import dev.footfall.storage.internal.InputFile;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One file of any format, or a part of one, as the values that are to be extracted.
 *
 * @param order its place among the inputs and their parts
 */
record FeedFile(
    PlannedInput input, @Nullable FilePart part, int order, Extraction extraction, Export export)
    implements Serializable {

  /** Takes a row. Its session id is still to be filled in, unless it is excluded and has none. */
  interface Handler {
    void accept(List<@Nullable String> values, Event event, boolean excluded) throws IOException;
  }

  InputFile file() {
    return input.file();
  }

  long bytes() {
    return part == null ? file().size() : part.end() - part.start();
  }

  void read(Tally tally, Handler handler) throws IOException {
    RowReader reader = InputPlanner.chosenReader(input);
    try (FileBytes bytes =
            new FileBytes(file(), part == null ? Progress.BYTES_READ::add : count -> {});
        SideFile rejects = new SideFile(export, SideFile.REJECTS, order, tally)) {
      if (part != null) {
        bytes.keepTo(part);
      }
      file().readUnchanged(() -> read(reader, bytes, tally, rejects, handler));
    }
    Progress.BYTES_READ.add(part == null ? 0 : bytes());
  }

  private void read(
      RowReader reader, FileBytes bytes, Tally tally, SideFile rejects, Handler handler)
      throws IOException {
    if (reader instanceof AdobeReader adobe) {
      adobe
          .hits()
          .read(
              bytes,
              extraction.source(),
              tally::warn,
              columns -> new HitSelector(columns, this, tally, rejects, handler)::select);
      return;
    }
    if (extraction.lookups()) {
      tally.warn("--lookups is for Adobe's feeds, and does nothing to other formats.");
    }
    try {
      reader.read(bytes, new RowSelector(this, this::kept, tally, rejects, handler));
    } catch (UnusableInputException e) {
      throw new UnusableInputException(Extraction.inOwnWords(String.valueOf(e.getMessage())), e);
    }
  }

  private RowSelector.Column kept(String name, boolean isKey) {
    int position = extraction.sourceColumns().indexOf(name);
    return event -> event.kept().get(position);
  }
}
