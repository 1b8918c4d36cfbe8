package dev.footfall.testing.internal.feed;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.jspecify.annotations.Nullable;

/** Compressed files whose bytes depend only on their content, and not on when they were written. */
public final class Archives {
  static final String HIT_FILE = "hit_data.tsv";

  private static final int BUFFER_BYTES = 1 << 16;
  private static final int LEVEL = 4;
  private static final LocalDateTime ENTRY_TIME = LocalDateTime.of(2020, 1, 1, 0, 0);

  private Archives() {}

  /** Creates the file and its folder. A name that ends in {@code .gz} is gzipped. */
  public static OutputStream create(Path file) throws IOException {
    Files.createDirectories(file.toAbsolutePath().getParent());
    OutputStream out = Files.newOutputStream(file);
    return new BufferedOutputStream(
        file.toString().endsWith(".gz") ? new QuickGzip(out) : out, BUFFER_BYTES);
  }

  /** Starts a zip file with the given files, and leaves it open at a last entry. */
  static OutputStream zipEndingIn(Path file, Map<String, byte[]> files, String lastEntry)
      throws IOException {
    ZipOutputStream zip = zipOf(file, files);
    zip.putNextEntry(zipEntry(lastEntry));
    return new BufferedOutputStream(zip, BUFFER_BYTES);
  }

  static void zip(Path file, Map<String, byte[]> files) throws IOException {
    zipOf(file, files).close();
  }

  private static ZipOutputStream zipOf(Path file, Map<String, byte[]> files) throws IOException {
    ZipOutputStream zip = new ZipOutputStream(create(file));
    zip.setLevel(LEVEL);
    for (Map.Entry<String, byte[]> entry : files.entrySet()) {
      zip.putNextEntry(zipEntry(entry.getKey()));
      zip.write(entry.getValue());
    }
    return zip;
  }

  private static ZipEntry zipEntry(String name) {
    ZipEntry entry = new ZipEntry(name);
    entry.setTimeLocal(ENTRY_TIME);
    return entry;
  }

  /** Hits come before the header, which is the harder order for a reader. */
  static void tar(Path file, @Nullable Path hits, Map<String, byte[]> files) throws IOException {
    try (TarArchiveOutputStream tar = new TarArchiveOutputStream(create(file))) {
      tar.setBigNumberMode(TarArchiveOutputStream.BIGNUMBER_POSIX);
      if (hits != null) {
        tar.putArchiveEntry(tarEntry(HIT_FILE, Files.size(hits)));
        Files.copy(hits, tar);
        tar.closeArchiveEntry();
      }
      for (Map.Entry<String, byte[]> entry : files.entrySet()) {
        tar.putArchiveEntry(tarEntry(entry.getKey(), entry.getValue().length));
        tar.write(entry.getValue());
        tar.closeArchiveEntry();
      }
    }
  }

  private static TarArchiveEntry tarEntry(String name, long size) {
    TarArchiveEntry entry = new TarArchiveEntry(name);
    entry.setSize(size);
    entry.setModTime(0);
    return entry;
  }

  private static final class QuickGzip extends GZIPOutputStream {
    QuickGzip(OutputStream out) throws IOException {
      super(out, BUFFER_BYTES);
      def.setLevel(LEVEL);
    }
  }
}
