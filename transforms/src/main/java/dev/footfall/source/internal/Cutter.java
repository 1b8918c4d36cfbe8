package dev.footfall.source.internal;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.apache.commons.io.function.IOBiConsumer;

/** Cuts one file into parts of about some size, each of which its reader can be given alone. */
public interface Cutter {
  /** For a file that must be read in one piece. */
  Cutter NONE = partBytes -> List.of();

  /** The parts as they are stored; none if the file is packed. */
  List<FilePart> cut(long partBytes) throws IOException;

  /** Whether it is packed text, for {@link #cutUnpacked}. */
  default boolean needsUnpacking() {
    return false;
  }

  /**
   * Gives each part of the unpacked text with its bytes, in order.
   *
   * @return false if it stopped short, as the rows are too long to find a place to cut
   */
  default boolean cutUnpacked(InputStream text, int partBytes, IOBiConsumer<FilePart, byte[]> parts)
      throws IOException {
    return false;
  }
}
