package dev.footfall.source.internal;

import dev.footfall.storage.internal.InputFile;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A data file and how to read it.
 *
 * @param file the file
 * @param reader its parser
 * @param delivery what the parts of a set share: Adobe's suite and period ({@code
 *     shop_2026-03-01}), or another format's name, a colon and its own key
 */
public record PlannedInput(InputFile file, RowReader reader, @Nullable String delivery)
    implements Serializable {

  /** A guess at the size of the file's events once encoded, to choose the number of buckets. */
  public long eventBytes() {
    return reader.eventBytes(file);
  }
}
