package dev.footfall.ingest.file.internal;

import dev.footfall.ingest.message.internal.Message;
import dev.footfall.ingest.message.internal.Syntax;
import dev.footfall.storage.internal.InputFile;
import java.io.IOException;
import java.io.Serializable;
import org.apache.commons.io.function.IOConsumer;

/**
 * The messages of a file that one task reads.
 *
 * @param from the first stored byte, which is 0 unless the file is plain JSON Lines
 * @param to the stored byte after the last
 * @param firstLine the number of the line at {@code from}
 * @param skipped how many messages there have been read before
 * @param content the messages after those, as the scan found them
 */
record Piece(InputFile file, long from, long to, long firstLine, long skipped, Prefix content)
    implements Serializable {
  void read(Syntax syntax, long arrivalMillis, IOConsumer<Message> sink) throws IOException {
    final class Checked implements IOConsumer<Message> {
      long passed;
      Prefix found = Prefix.NONE;

      @Override
      public void accept(Message message) throws IOException {
        if (passed++ >= skipped) {
          found = found.then(Prefix.hashOf(message));
          sink.accept(message);
        }
      }
    }
    Checked checked = new Checked();
    new MessageFile(file, syntax, arrivalMillis, checked).read(from, to, firstLine);
    if (!checked.found.equals(content)) {
      throw file.changed();
    }
  }
}
