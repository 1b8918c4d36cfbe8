package dev.footfall.storage.internal;

import dev.footfall.source.UnusableInputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.Optional;
import org.apache.commons.io.function.IORunnable;

/**
 * A file as it was listed.
 *
 * @param path absolute, or an {@code s3://} address
 * @param size in bytes
 * @param modifiedMillis when it was last written
 */
public record InputFile(String path, long size, long modifiedMillis) implements Serializable {
  /** The last part of the path. */
  public String name() {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  /** The path up to and including its last slash. */
  public String folder() {
    return path.substring(0, path.lastIndexOf('/') + 1);
  }

  /** Opens the bytes as they are stored. */
  public InputStream open() throws IOException {
    return Storage.of(path).open(path);
  }

  /** Opens them from an offset. */
  public InputStream openAt(long offset) throws IOException {
    return Storage.of(path).openAt(path, offset);
  }

  /** Does some reading of the file, and refuses it if it is then no longer as it was listed. */
  public void readUnchanged(IORunnable reading) throws IOException {
    try {
      MemoryUse.during("reading " + path, reading);
    } catch (UnusableInputException fault) {
      checkUnchanged(); // A file that is being written looks damaged.
      throw fault;
    }
    checkUnchanged();
  }

  /** The refusal of a file that is still being written. */
  public UnusableInputException changed() {
    return new UnusableInputException(path + " changed while it was read. Run the command again.");
  }

  /** Whether it is still as it was listed. */
  public boolean standsAsListed() throws IOException {
    return Storage.of(path).find(path).equals(Optional.of(this));
  }

  private void checkUnchanged() throws IOException {
    if (!standsAsListed()) {
      throw changed();
    }
  }
}
