package dev.footfall.stage.internal;

import dev.footfall.folder.internal.StateFiles;
import dev.footfall.sort.internal.RecordReader;
import dev.footfall.sort.internal.RecordWriter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.apache.commons.io.function.IOConsumer;

/** Records that can be read from first to last. */
public interface RecordSource {
  void forEach(StateFiles.RecordHandler handler) throws IOException;

  /** Has some records written into an array. */
  static byte[] bytesOf(IOConsumer<RecordWriter> writing) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (RecordWriter out = new RecordWriter(bytes)) {
      writing.accept(out);
    }
    return bytes.toByteArray();
  }

  /** The records that {@link #bytesOf} gave. */
  static RecordSource of(byte[] written) {
    return handler -> {
      RecordReader records = new RecordReader(new ByteArrayInputStream(written));
      while (records.next()) {
        handler.accept(records);
      }
    };
  }
}
