package dev.footfall.ingest.file.internal;

import dev.footfall.codec.Encoder;
import dev.footfall.ingest.message.internal.Message;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import org.apache.commons.io.function.IOConsumer;

/** Gathers the bytes of one message of a file at a time, and passes on those that are not blank. */
final class Frames {
  private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

  private final String source;
  private final long arrivalMillis;
  private final IOConsumer<Message> sink;
  private final Encoder bytes = new Encoder();
  private long size;

  Frames(String source, long arrivalMillis, IOConsumer<Message> sink) {
    this.source = source;
    this.arrivalMillis = arrivalMillis;
    this.sink = sink;
  }

  void add(byte[] buffer, int from, int to) {
    bytes.writeRaw(buffer, from, Math.min(to - from, Message.LONGEST_KEPT - bytes.size()));
    size += to - from;
  }

  /** Ends a text, less any byte order mark before it and carriage return after it. */
  void endText(long line) throws IOException {
    byte[] text = bytes.array();
    int mark = BYTE_ORDER_MARK.length;
    int from = size >= mark && Arrays.equals(text, 0, mark, BYTE_ORDER_MARK, 0, mark) ? mark : 0;
    int to = size > from && text[bytes.size() - 1] == '\r' ? bytes.size() - 1 : bytes.size();
    int first = from;
    while (first < to && Character.isWhitespace(text[first])) {
      first++;
    }
    if (first < to || size > bytes.size()) {
      send(line, Arrays.copyOfRange(text, from, to), size - bytes.size() + to - from);
    }
    bytes.clear();
    size = 0;
  }

  void send(long line, byte[] message, long wholeSize) throws IOException {
    sink.accept(new Message(source, line, message, wholeSize, Map.of(), arrivalMillis));
  }
}
