package dev.footfall.extract.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.footfall.export.internal.Export;
import dev.footfall.folder.internal.Json;
import dev.footfall.storage.internal.Storage;
import java.io.BufferedWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import org.jspecify.annotations.Nullable;

/** A file of JSON Lines beside the extract, for what is not in it. It is made at its first line. */
final class SideFile implements Closeable {
  static final String REJECTS = "_rejects/";
  static final String UNMATCHED = "_unmatched/";

  private final Export.Part part;
  private final Tally tally;
  private @Nullable Writer out;

  SideFile(Export export, String subfolder, int order, Tally tally) {
    this.part = new Export.Part(export.newPath(), order, subfolder, "jsonl");
    this.tally = tally;
  }

  void add(Object value) throws IOException {
    if (out == null) {
      out =
          new BufferedWriter(
              new OutputStreamWriter(Storage.of(part.path()).create(part.path()), UTF_8));
      tally.parts().add(part);
    }
    out.write(Json.write(value));
    out.write('\n');
  }

  @Override
  public void close() throws IOException {
    if (out != null) {
      out.close();
    }
  }
}
