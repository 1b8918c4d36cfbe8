package dev.footfall.storage.internal;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;

/** Local files that leave nothing behind, even if the process is killed. */
public final class ScratchFiles {
  private ScratchFiles() {}

  /** Opens a new, empty file under {@code java.io.tmpdir} that goes when it is closed. */
  public static FileChannel open() throws IOException {
    return FileChannel.open(
        Files.createTempFile("footfall-", ".scratch"),
        StandardOpenOption.READ,
        StandardOpenOption.WRITE,
        StandardOpenOption.DELETE_ON_CLOSE);
  }
}
