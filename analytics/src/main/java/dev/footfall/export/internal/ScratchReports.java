package dev.footfall.export.internal;

import static java.util.Objects.requireNonNullElse;

import dev.footfall.shuffle.internal.Reports;
import dev.footfall.source.UnusableInputException;
import dev.footfall.storage.internal.Storage;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.apache.beam.sdk.options.PipelineOptions;

/** The temporary file through which workers report to a command that has no output folder. */
public final class ScratchReports implements Closeable {
  private final String path;

  /** In {@code --tempLocation}, or else this machine's temporary folder. */
  public ScratchReports(PipelineOptions options) throws IOException {
    String shared =
        requireNonNullElse(options.getTempLocation(), System.getProperty("java.io.tmpdir"));
    this.path = Storage.folder(shared) + "/footfall-reports-" + UUID.randomUUID();
  }

  public String path() {
    return path;
  }

  /** Once the pipeline has finished, the reports. */
  public List<String> read() throws IOException {
    if (Storage.of(path).find(path).isEmpty()) {
      throw new UnusableInputException(
          "On a cluster, this command needs --tempLocation to be a folder that every machine shares.");
    }
    return new Reports(path).read();
  }

  @Override
  public void close() throws IOException {
    if (Storage.isS3(path)) {
      Storage.of(path).delete(List.of(path));
    } else {
      // Storage would also remove the folder above, if that left it empty.
      Files.deleteIfExists(Path.of(path));
    }
  }
}
