package dev.footfall.ingest.file.internal;

import dev.footfall.source.internal.InputFile;
import java.util.List;

/**
 * A file that has been read, as a commit stores it.
 *
 * @param whole all of its messages
 * @param settled all but the last, which may have been half written
 * @param sample the hash of its first message, and the smallest few of the others' hashes
 */
record KnownFile(
    String path, long size, long modifiedMillis, Prefix whole, Prefix settled, List<Long> sample) {
  boolean isUntouched(InputFile now) {
    return size == now.size() && modifiedMillis == now.modifiedMillis();
  }
}
