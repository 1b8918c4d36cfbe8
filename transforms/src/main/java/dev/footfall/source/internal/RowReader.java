package dev.footfall.source.internal;

import dev.footfall.storage.internal.InputFile;
import java.io.IOException;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Reads one planned file, on a worker. */
public interface RowReader extends Serializable {
  /**
   * Gives every row to the sink, in bounded memory.
   *
   * @throws UnusableInputException if the file as a whole cannot be used
   */
  void read(FileBytes file, RowSink sink) throws IOException;

  /** A reader that has one must keep to {@link FileBytes#part}. */
  default Cutter cutter(InputFile file) throws IOException {
    return Cutter.NONE;
  }

  /**
   * Whether a planned file takes the place of one that an earlier run read, with no need to ask.
   */
  default boolean supersedes(PlannedInput input, InputFile earlier, @Nullable String delivery) {
    return false;
  }

  /** A guess at the size of a file's events once encoded. */
  default long eventBytes(InputFile file) {
    return FileNames.isCompressed(file) ? file.size() * 6 : file.size();
  }
}
