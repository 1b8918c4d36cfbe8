package dev.footfall.analysis.internal;

import dev.footfall.batch.internal.BucketWriter;
import dev.footfall.batch.internal.Buckets;
import dev.footfall.folder.internal.StateFiles;
import java.io.IOException;

/** Reads a state file into the buckets, as one more input. The bucket count may have changed. */
record ReadState(String path) implements Buckets.Task {
  @Override
  public void fill(BucketWriter out) throws IOException {
    StateFiles.read(
        path,
        record ->
            out.add(Records.hashOf(record), record.array(), record.offset(), record.length()));
  }
}
