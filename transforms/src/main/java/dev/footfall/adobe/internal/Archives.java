package dev.footfall.adobe.internal;

import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.FileBytes;
import dev.footfall.storage.internal.InputFile;
import dev.footfall.storage.internal.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.input.ChecksumInputStream;

/** Reads the files inside a {@code .tar.gz} or {@code .zip}, without unpacking them to disk. */
final class Archives {
  /** The largest real lookup is some tens of megabytes. */
  private static final int LARGEST_LOOKUP_BYTES = 256 << 20;

  private static final Pattern NAME = Pattern.compile("(?i).*\\.(zip|tar|tar\\.gz|tgz)");

  private Archives() {}

  /** Is shown each file in an archive. */
  interface EntryReader {
    /** Reads an entry or leaves it, and says whether to go on. */
    boolean read(String name, InputStream content) throws IOException;
  }

  static boolean isArchive(InputFile file) {
    return NAME.matcher(file.name()).matches();
  }

  static void forEachEntry(FileBytes archive, EntryReader reader) throws IOException {
    if (archive.file().name().toLowerCase(Locale.ROOT).endsWith(".zip")) {
      forEachInZip(archive.file().path(), reader);
      return;
    }
    try (InputStream plain = archive.decompressed();
        TarArchiveInputStream tar = new TarArchiveInputStream(plain)) {
      for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
        if (entry.isFile() && !show(entry.getName(), tar, reader)) {
          return;
        }
      }
      // The checksum is at the very end.
      plain.transferTo(OutputStream.nullOutputStream());
    }
  }

  private static void forEachInZip(String path, EntryReader reader) throws IOException {
    try (SeekableByteChannel channel = Storage.of(path).openSeekable(path);
        ZipFile zip = ZipFile.builder().setSeekableByteChannel(channel).get()) {
      for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
        try (InputStream content =
            ChecksumInputStream.builder()
                .setInputStream(zip.getInputStream(entry))
                .setChecksum(new CRC32())
                .setExpectedChecksumValue(entry.getCrc())
                .get()) {
          if (!entry.isDirectory() && !show(entry.getName(), content, reader)) {
            return;
          }
        }
      }
    }
  }

  private static boolean show(String path, InputStream content, EntryReader reader)
      throws IOException {
    String name = FilenameUtils.getName(path);
    return name.startsWith(".") || reader.read(name, content);
  }

  /** The content of the entry with a name, if there is one. */
  static Optional<byte[]> find(InputFile archive, String wanted) throws IOException {
    List<byte[]> found = new ArrayList<>();
    try (FileBytes bytes = new FileBytes(archive, count -> {})) {
      forEachEntry(
          bytes,
          (name, content) -> {
            if (name.equalsIgnoreCase(wanted)) {
              found.add(readLookup(content, archive.path() + ": " + name));
            }
            return found.isEmpty();
          });
    }
    return found.stream().findFirst();
  }

  /** Reads a lookup or header whole, up to the limit. */
  static byte[] readLookup(InputStream content, String name) throws IOException {
    byte[] bytes = content.readNBytes(LARGEST_LOOKUP_BYTES);
    if (bytes.length == LARGEST_LOOKUP_BYTES) {
      throw new UnusableInputException(
          "%s is past the limit of %d MiB for a header or lookup. Check that it is one."
              .formatted(name, LARGEST_LOOKUP_BYTES >> 20));
    }
    return bytes;
  }
}
