package dev.footfall.storage.internal;

import dev.footfall.source.UnusableInputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.function.IOConsumer;
import software.amazon.awssdk.services.s3.S3Client;

/**
 * Files on a local disk or in S3, by exact path. Unlike Beam's {@code FileSystems}, it never reads
 * a path as a glob, and it can create a file only if none exists, which is what a commit is.
 */
public interface Storage {
  /** The storage that holds a path. */
  static Storage of(String path) {
    return isS3(path) ? S3Storage.INSTANCE : LocalStorage.INSTANCE;
  }

  /** S3 through another party's client. */
  static Storage of(S3Client client) {
    return new S3Storage(client);
  }

  /** Whether a path is an S3 address. */
  static boolean isS3(String path) {
    return path.startsWith("s3://");
  }

  /** The one spelling of a path: absolute, with no slash at its end. */
  static String normalize(String path) {
    if (isS3(path)) {
      return path.replaceAll("/+$", "");
    }
    return Path.of(path.replaceFirst("^file:(//)?", "")).toAbsolutePath().normalize().toString();
  }

  /** The one spelling of a folder that a user named, which need not exist yet. */
  static String folder(String typed) throws IOException {
    if (typed.matches("(?s)(?!s3://[^/]|file:)[A-Za-z][\\w+.-]+://.*")) {
      throw new UnusableInputException(
          "Cannot keep tables at " + typed + ". Name a local folder, or s3://BUCKET/FOLDER.");
    }
    String path = normalize(typed);
    if (of(path).find(path).isPresent()) {
      throw new UnusableInputException(path + " is a file. Name a folder.");
    }
    return path;
  }

  /** Opens a file; {@link NoSuchFileException} if there is none. */
  default InputStream open(String path) throws IOException {
    return openAt(path, 0);
  }

  /** As {@link #open}, from an offset that is within the file. */
  InputStream openAt(String path, long offset) throws IOException;

  /** Opens a file for reading at any position. */
  SeekableByteChannel openSeekable(String path) throws IOException;

  /** Creates or replaces a file, with any folders above it. It is durable once closed. */
  OutputStream create(String path) throws IOException;

  /** Creates or replaces a file, which appears whole or not at all. */
  void put(String path, InputStream content) throws IOException;

  /** Creates a whole file in one step, unless one is there. Returns whether it did. */
  boolean createIfAbsent(String path, byte[] content) throws IOException;

  /** The file at a path, if there is one. */
  Optional<InputFile> find(String path) throws IOException;

  /** Every file at any depth under a folder, in path order; none if there is no such folder. */
  List<InputFile> list(String folder) throws IOException;

  /** Moves a file over whatever is at the target; {@link NoSuchFileException} if there is none. */
  void move(String from, String to) throws IOException;

  /** Deletes those of the files that exist. */
  void delete(Collection<String> paths) throws IOException;

  /** Deletes a folder and all that it holds. */
  void deleteFolder(String folder) throws IOException;

  /** Deletes a folder if it is empty, and any empty folders in it. */
  default void tidy(String folder) throws IOException {}

  /** Takes a step for each item: in order on a disk, and several at once where a call is slow. */
  default <T> void forEach(List<T> items, IOConsumer<T> step) throws IOException {
    for (T item : items) {
      step.accept(item);
    }
  }

  /** Reads a small file. */
  default byte[] read(String path) throws IOException {
    try (InputStream in = open(path)) {
      return in.readAllBytes();
    }
  }

  /** Writes a small file. */
  default void write(String path, byte[] content) throws IOException {
    try (OutputStream out = create(path)) {
      out.write(content);
    }
  }
}
