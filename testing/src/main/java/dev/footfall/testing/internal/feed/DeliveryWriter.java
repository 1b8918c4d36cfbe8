package dev.footfall.testing.internal.feed;

import dev.footfall.testing.AdobeFeed.Packaging;
import dev.footfall.testing.Row;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/** Writes the files of one Adobe delivery. */
public record DeliveryWriter(
    HitEncoder encoder, Packaging packaging, int parts, boolean withManifest) {
  private static final int BATCH_ROWS = 4_096;

  /** Returns the files, the manifest last. The name is {@code <suite>_<stamp>}. */
  public List<Path> write(Path folder, String name, Iterator<Row> rows) throws IOException {
    Map<String, byte[]> lookupFiles = Lookups.files(encoder);
    Map<Path, Long> records = writeData(folder, name, rows, lookupFiles);
    List<Path> lookups = new ArrayList<>();
    if (packaging == Packaging.GZIP_PARTS) {
      lookups.add(folder.resolve(name + "-lookup_data.tar.gz"));
      Archives.tar(lookups.get(0), null, lookupFiles);
    } else if (packaging == Packaging.ZIP_PARTS) {
      lookups.add(folder.resolve(name + "-lookup_data.zip"));
      Archives.zip(lookups.get(0), lookupFiles);
    }
    List<Path> files = new ArrayList<>(records.keySet());
    files.addAll(lookups);
    if (withManifest) {
      String manifest = DeliveryManifest.of(lookups, records);
      files.add(Files.writeString(folder.resolve(name + ".txt"), manifest));
    }
    return files;
  }

  private Map<Path, Long> writeData(
      Path folder, String name, Iterator<Row> rows, Map<String, byte[]> lookupFiles)
      throws IOException {
    return switch (packaging) {
      case GZIP_PARTS, ZIP_PARTS -> writeParts(folder, name, rows);
      case TAR_GZ -> writeTar(folder.resolve(name + ".tar.gz"), rows, lookupFiles);
      case ZIP -> {
        Path file = folder.resolve(name + ".zip");
        try (OutputStream out = Archives.zipEndingIn(file, lookupFiles, Archives.HIT_FILE)) {
          yield Map.of(file, copy(rows, out));
        }
      }
    };
  }

  private Map<Path, Long> writeTar(Path file, Iterator<Row> rows, Map<String, byte[]> lookupFiles)
      throws IOException {
    // A tar entry states its size before its content.
    Path spool = file.resolveSibling(file.getFileName() + ".part");
    try {
      long count;
      try (OutputStream out = Archives.create(spool)) {
        count = copy(rows, out);
      }
      Archives.tar(file, spool, lookupFiles);
      return Map.of(file, count);
    } finally {
      Files.deleteIfExists(spool);
    }
  }

  private long copy(Iterator<Row> rows, OutputStream out) throws IOException {
    long count = 0;
    for (; rows.hasNext(); count++) {
      out.write(encoder.line(rows.next()));
    }
    return count;
  }

  /** Deals the rows out in turn, and compresses the parts side by side. */
  private Map<Path, Long> writeParts(Path folder, String name, Iterator<Row> rows)
      throws IOException {
    List<Row> batch = nextBatch(rows);
    int used = Math.max(1, Math.min(parts, batch.size()));
    List<Path> files = new ArrayList<>();
    List<OutputStream> outs = new ArrayList<>();
    long[] counts = new long[used];
    try {
      for (int part = 0; part < used; part++) {
        String stem = String.format(Locale.ROOT, "%02d-%s", part + 1, name);
        boolean zipped = packaging == Packaging.ZIP_PARTS;
        Path file = folder.resolve(stem + (zipped ? ".zip" : ".tsv.gz"));
        files.add(file);
        outs.add(
            zipped ? Archives.zipEndingIn(file, Map.of(), stem + ".tsv") : Archives.create(file));
      }
      for (; !batch.isEmpty(); batch = nextBatch(rows)) {
        List<Row> dealt = batch;
        IntStream.range(0, used)
            .parallel()
            .forEach(part -> counts[part] += writeShare(dealt, part, used, outs.get(part)));
      }
    } catch (UncheckedIOException e) {
      throw new IOException("Could not write " + name + ": " + e.getMessage(), e);
    } finally {
      for (OutputStream out : outs) {
        out.close();
      }
    }
    Map<Path, Long> records = new LinkedHashMap<>();
    for (int part = 0; part < used; part++) {
      records.put(files.get(part), counts[part]);
    }
    return records;
  }

  private int writeShare(List<Row> batch, int first, int step, OutputStream out) {
    int count = 0;
    try {
      for (int i = first; i < batch.size(); i += step, count++) {
        out.write(encoder.line(batch.get(i)));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return count;
  }

  private static List<Row> nextBatch(Iterator<Row> rows) {
    List<Row> batch = new ArrayList<>();
    while (batch.size() < BATCH_ROWS && rows.hasNext()) {
      batch.add(rows.next());
    }
    return batch;
  }
}
