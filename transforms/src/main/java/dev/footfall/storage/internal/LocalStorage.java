package dev.footfall.storage.internal;

import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.apache.commons.io.output.ProxyOutputStream;
import org.jspecify.annotations.Nullable;

/** Files on a local or mounted disk. */
enum LocalStorage implements Storage {
  INSTANCE;

  @Override
  public InputStream openAt(String path, long offset) throws IOException {
    SeekableByteChannel file = openSeekable(path);
    return Channels.newInputStream(offset == 0 ? file : file.position(offset));
  }

  @Override
  public SeekableByteChannel openSeekable(String path) throws IOException {
    return Files.newByteChannel(Path.of(path));
  }

  @Override
  public OutputStream create(String path) throws IOException {
    FileChannel channel =
        FileChannel.open(
            withParents(path),
            StandardOpenOption.CREATE,
            StandardOpenOption.TRUNCATE_EXISTING,
            StandardOpenOption.WRITE);
    return new ProxyOutputStream(new BufferedOutputStream(Channels.newOutputStream(channel))) {
      @Override
      public void close() throws IOException {
        try (channel) {
          if (channel.isOpen()) {
            flush();
            channel.force(false);
          }
        } catch (IOException e) {
          handleIOException(e);
        }
      }

      /** A failed write does not say which file, or which disk, it was for. */
      @Override
      protected void handleIOException(IOException e) throws IOException {
        if (e instanceof FileSystemException) {
          throw e;
        }
        IOException named = new FileSystemException(path, null, e.getMessage());
        named.initCause(e);
        throw named;
      }
    };
  }

  @Override
  public void put(String path, InputStream content) throws IOException {
    Path draft = draftOf(path);
    try {
      try (OutputStream out = create(draft.toString())) {
        content.transferTo(out);
      }
      move(draft.toString(), path);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private static Path draftOf(String path) {
    return Path.of(path).resolveSibling("." + UUID.randomUUID() + ".draft");
  }

  @Override
  public boolean createIfAbsent(String path, byte[] content) throws IOException {
    // A link appears whole or not at all, where CREATE_NEW could be killed half written.
    Path target = withParents(path);
    Path draft = draftOf(path);
    try {
      write(draft.toString(), content);
      Files.createLink(target, draft);
      return true;
    } catch (FileAlreadyExistsException e) {
      return false;
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  @Override
  public Optional<InputFile> find(String path) throws IOException {
    Path file = Path.of(path);
    try {
      return Files.isRegularFile(file)
          ? Optional.of(describe(file, Files.readAttributes(file, BasicFileAttributes.class)))
          : Optional.empty();
    } catch (NoSuchFileException deletedMeanwhile) {
      return Optional.empty();
    }
  }

  @Override
  public List<InputFile> list(String folder) throws IOException {
    List<InputFile> files = new ArrayList<>();
    if (Files.isDirectory(Path.of(folder))) {
      Files.walkFileTree(
          Path.of(folder),
          EnumSet.of(FileVisitOption.FOLLOW_LINKS),
          Integer.MAX_VALUE,
          new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
              if (attributes.isRegularFile()) {
                files.add(describe(file, attributes));
              }
              return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException e) throws IOException {
              return skipIfGone(e);
            }
          });
    }
    files.sort(Comparator.comparing(InputFile::path));
    return files;
  }

  @Override
  public void move(String from, String to) throws IOException {
    Files.move(Path.of(from), withParents(to), StandardCopyOption.ATOMIC_MOVE);
  }

  @Override
  public void delete(Collection<String> paths) throws IOException {
    for (String path : paths) {
      if (Files.deleteIfExists(Path.of(path))) {
        deleteIfEmpty(Path.of(path).getParent());
      }
    }
  }

  @Override
  public void deleteFolder(String folder) throws IOException {
    if (Files.isDirectory(Path.of(folder))) {
      // Another process may be deleting the same files, as Flink does its old checkpoints.
      Files.walkFileTree(
          Path.of(folder),
          new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes)
                throws IOException {
              Files.deleteIfExists(file);
              return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException e) throws IOException {
              return skipIfGone(e);
            }

            @Override
            public FileVisitResult postVisitDirectory(Path inner, @Nullable IOException e)
                throws IOException {
              deleteIfEmpty(inner);
              return e == null ? FileVisitResult.CONTINUE : skipIfGone(e);
            }
          });
      deleteIfEmpty(Path.of(folder).getParent());
    }
  }

  @Override
  public void tidy(String folder) throws IOException {
    File[] inside = new File(folder).listFiles(File::isDirectory);
    if (inside != null) {
      for (File child : inside) {
        deleteIfEmpty(child.toPath());
      }
      deleteIfEmpty(Path.of(folder));
    }
  }

  private static FileVisitResult skipIfGone(IOException failure) throws IOException {
    if (failure instanceof NoSuchFileException) {
      return FileVisitResult.CONTINUE; // Another run is tidying up.
    }
    throw failure;
  }

  // S3 has no empty folders, and a reader of partitions should see none here either.
  private static void deleteIfEmpty(@Nullable Path folder) throws IOException {
    try {
      if (folder != null && !Files.isSymbolicLink(folder)) {
        Files.deleteIfExists(folder);
      }
    } catch (FileSystemException expected) {
      // It is still in use, or is the user's output folder in a place where they may not write.
    }
  }

  private static Path withParents(String path) throws IOException {
    Path file = Path.of(path);
    Path parent = file.getParent();
    if (parent != null && !Files.isDirectory(parent)) {
      Files.createDirectories(parent);
    }
    return file;
  }

  private static InputFile describe(Path file, BasicFileAttributes attributes) {
    return new InputFile(
        file.toString(), attributes.size(), attributes.lastModifiedTime().toMillis());
  }
}
