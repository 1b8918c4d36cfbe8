package dev.footfall.adobe.internal;

import static java.util.Objects.requireNonNull;

import dev.footfall.source.internal.FileBytes;
import dev.footfall.source.internal.FileNames;
import dev.footfall.source.internal.RowReader;
import dev.footfall.source.internal.RowSink;
import dev.footfall.source.internal.SourceSettings;
import dev.footfall.storage.internal.InputFile;
import java.io.IOException;
import java.util.function.Consumer;

/** Reads a file of Adobe hits as events. */
public record AdobeReader(HitFile hits, SourceSettings settings) implements RowReader {
  @Override
  public void read(FileBytes file, RowSink sink) throws IOException {
    hits.read(file, settings, sink::warn, columns -> new HitParser(columns, settings, sink)::parse);
  }

  @Override
  public long eventBytes(InputFile file) {
    // Few of a hit's columns are kept.
    return FileNames.isCompressed(file) ? file.size() : file.size() / 8;
  }

  /** Whether a manifest lists the file. */
  public boolean hasManifest() {
    return hits.declared() != null;
  }

  /** Checks a file that was read before its manifest came, by the digest that it had then. */
  public void checkDigest(InputFile file, String md5, Consumer<String> warn) {
    new Damage(settings.allowDamaged(), warn)
        .checkDigest(file, md5, requireNonNull(hits.declared()).md5());
  }
}
