package dev.footfall.serving.internal.files;

import dev.footfall.storage.internal.InputFile;
import dev.footfall.storage.internal.Storage;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.function.IOSupplier;

/** Files were replaced while they were being read. A new listing will do better. */
public final class ChangedException extends IOException {
  private static final long serialVersionUID = 1;

  ChangedException(String path) {
    super(path + " is being replaced, or the command that was replacing it was cut short");
  }

  /** Reads files, and makes sure afterwards that they were still those of the listing. */
  public static <T> T guard(List<InputFile> files, IOSupplier<T> reading) throws IOException {
    T result;
    try {
      result = reading.get();
    } catch (IOException | RuntimeException e) {
      check(files);
      throw e;
    }
    check(files);
    return result;
  }

  private static void check(List<InputFile> files) throws IOException {
    for (InputFile file : files) {
      if (!Storage.of(file.path()).find(file.path()).equals(Optional.of(file))) {
        throw new ChangedException(file.path());
      }
    }
  }
}
