package dev.footfall.ingest.file.internal;

import com.google.common.collect.ImmutableSet;
import dev.footfall.storage.internal.InputFile;
import java.util.List;
import java.util.Set;

/**
 * A file that has been read, as a commit stores it.
 *
 * @param whole all of its messages
 * @param settled all but the last, which may have been half written
 * @param sample the hash of its first message, and the smallest few of the others' hashes
 */
record KnownFile(
    String path, long size, long modifiedMillis, Prefix whole, Prefix settled, List<Long> sample) {
  /** The starts that a file has if it goes on from this one. */
  Set<Prefix> ends() {
    return ImmutableSet.of(whole, settled);
  }

  boolean isUntouched(InputFile now) {
    return size == now.size() && modifiedMillis == now.modifiedMillis();
  }
}
