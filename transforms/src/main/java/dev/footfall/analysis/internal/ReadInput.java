package dev.footfall.analysis.internal;

import dev.footfall.batch.internal.BucketWriter;
import dev.footfall.batch.internal.Buckets;
import dev.footfall.batch.internal.Progress;
import dev.footfall.source.internal.FileBytes;
import dev.footfall.source.internal.PlannedInput;
import dev.footfall.source.internal.Widening;
import java.io.IOException;

/** Reads one of the user's files into the buckets. */
record ReadInput(
    RunContext run, int index, PlannedInput input, Widening widening, boolean hasSpareCore)
    implements Buckets.Task {
  @Override
  public void fill(BucketWriter out) throws IOException {
    InputSink sink = new InputSink(run, index, input.file().path(), widening, out);
    try (FileBytes bytes = new FileBytes(input.file(), Progress.BYTES_READ::add)) {
      if (hasSpareCore) {
        bytes.unpackAhead();
      }
      input
          .file()
          .readUnchanged(
              () -> {
                input.reader().read(bytes, sink);
                sink.finish(bytes.md5());
              });
    }
  }
}
