package dev.footfall.ingest.lake.internal;

import dev.footfall.storage.internal.S3Clients;
import dev.footfall.storage.internal.Storage;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.S3Client;

/** A tenant's lake, opened with its own credentials for one delivery. */
final class Lake implements Closeable {
  private final String location;
  private final @Nullable S3Client client;
  private final Storage storage;

  /** The credentials are read each time, so new ones need no restart. */
  Lake(Tenant tenant) throws IOException {
    Credentials credentials = tenant.credentials();
    this.location = tenant.location();
    this.client =
        Storage.isS3(location)
            ? S3Clients.open(
                tenant.endpoint(),
                tenant.region(),
                credentials == null ? null : credentials.provider())
            : null;
    this.storage = client == null ? Storage.of(location) : Storage.of(client);
  }

  /**
   * Takes items from the outbox, and tells of each. Doing it twice, or twice at once, does no harm.
   */
  void take(List<Outbox.Item> items, Runnable progress) throws IOException {
    // Files that are withdrawn go first, so that no reader sees their rows twice.
    for (boolean withdrawn : List.of(true, false)) {
      storage.forEach(
          items.stream().filter(item -> item.withdrawn() == withdrawn).toList(),
          item -> {
            take(item);
            progress.run();
          });
    }
  }

  private void take(Outbox.Item item) throws IOException {
    Storage outbox = Storage.of(item.path());
    String target = location + "/" + item.target();
    try {
      if (item.withdrawn()) {
        storage.delete(List.of(target));
      } else if (!link(item.path(), target)) {
        try (InputStream file = outbox.open(item.path())) {
          storage.put(target, file);
        }
      }
    } catch (NoSuchFileException e) {
      if (outbox.find(item.path()).isPresent()) {
        throw e; // It is not that another process has delivered it.
      }
    }
    outbox.delete(List.of(item.path()));
  }

  /** On one disk, nothing need be copied. */
  private boolean link(String from, String to) throws IOException {
    if (client != null || Storage.isS3(from)) {
      return false;
    }
    Files.createDirectories(Path.of(to).getParent());
    try {
      Files.createLink(Path.of(to), Path.of(from));
      return true;
    } catch (FileSystemException | UnsupportedOperationException anotherDisk) {
      return false;
    }
  }

  @Override
  public void close() {
    if (client != null) {
      client.close();
    }
  }
}
