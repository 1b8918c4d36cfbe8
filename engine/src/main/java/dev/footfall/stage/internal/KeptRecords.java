package dev.footfall.stage.internal;

import dev.footfall.codec.Encoder;
import dev.footfall.folder.internal.StateFiles;
import dev.footfall.sort.internal.RecordWriter;
import dev.footfall.table.internal.StagedFile;
import dev.footfall.table.internal.Staging;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A bucket's state file, which is created only if there is something to keep. */
final class KeptRecords implements Closeable {
  private final Staging staging;
  private final StagedFile file;
  private final Encoder scratch = new Encoder();
  private @Nullable RecordWriter writer;
  private @Nullable StagedFile written;

  long keys;
  long bytes;

  KeptRecords(Staging staging, String part) {
    this.staging = staging;
    this.file = new StagedFile(staging.newPath(), staging.statePath(part), 0);
  }

  /** An empty encoder, which the next call takes back. */
  Encoder scratch() {
    scratch.clear();
    return scratch;
  }

  void add(byte[] source, int offset, int length) throws IOException {
    if (writer == null) {
      writer = StateFiles.create(staging.resolve(file.from()));
      written = file;
    }
    writer.add(source, offset, length);
    bytes += length;
  }

  /** Completes the file, if there is one. */
  @Nullable StagedFile finish() throws IOException {
    close();
    return written;
  }

  @Override
  public void close() throws IOException {
    RecordWriter open = writer;
    writer = null;
    if (open != null) {
      open.close();
    }
  }
}
