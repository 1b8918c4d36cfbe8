package dev.footfall.source.internal;

import dev.footfall.storage.internal.InputFile;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;

/**
 * All that Footfall knows of one input format: how to tell it, and how to read files and topics.
 */
public interface FormatDefinition {
  /** The flags that it has a use for, of those that not every format has. */
  Set<String> flags();

  /** Whether a file's name, or the flags, say that it is of this format. */
  default boolean isNamed(InputFile file, SourceSettings settings) {
    return false;
  }

  /** Whether a file's content is of this format. */
  default boolean recognises(FileHead head) throws IOException {
    return false;
  }

  /** Plans the files that belong together, as the parts of a delivery do, and leaves the rest. */
  default FileSets findSets(
      List<InputFile> files, SourceSettings settings, KnownInputs known, Consumer<String> warn)
      throws IOException {
    return new FileSets(List.of(), files, Set.of());
  }

  /** The reader of a file that is in no set. It refuses flags that do not fit. */
  RowReader reader(InputFile file, SourceSettings settings);

  /** Whether a topic needs {@code --header}, to say what a file says in its first row. */
  default boolean needsHeader() {
    return false;
  }

  /** The text of that header, so that workers need not find its file. */
  default String readHeader(String path, SourceSettings settings) throws IOException {
    return "";
  }

  /**
   * A parser of a topic's records, for one thread. It refuses flags and a header that do not fit.
   */
  RecordParser records(String header, SourceSettings settings, RowSink sink);

  /**
   * Gives each item of a compressed record, cut at some length, with its whole size.
   *
   * @return false if the record is not compressed
   * @throws BadRowException if it is damaged or too large
   */
  default boolean unpack(byte[] record, int longest, ObjIntConsumer<byte[]> items) {
    return false;
  }
}
