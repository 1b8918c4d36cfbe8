package dev.footfall.source.internal;

import dev.footfall.storage.internal.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;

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
}
