package dev.footfall.ingest.file.internal;

import static java.util.Objects.requireNonNullElse;

import dev.footfall.codec.internal.Hashes;
import dev.footfall.ingest.message.internal.Message;
import java.io.Serializable;
import java.nio.ByteBuffer;

/**
 * Stands for the messages with which a file starts, whatever its name, compression and line ends.
 *
 * @param digest a hash of each message's hash and the digest before it
 */
record Prefix(long messages, long digest) implements Serializable {
  static final Prefix NONE = new Prefix(0, 0);

  /** Of a message, less any white space at its end, which may be written later. */
  static long hashOf(Message message) {
    byte[] bytes = requireNonNullElse(message.bytes(), new byte[0]);
    int length = bytes.length;
    while (length > 0 && Character.isWhitespace(bytes[length - 1])) {
      length--;
    }
    return Hashes.of(bytes, 0, length);
  }

  /** With one more message. */
  Prefix then(long hash) {
    byte[] both = ByteBuffer.allocate(2 * Long.BYTES).putLong(digest).putLong(hash).array();
    return new Prefix(messages + 1, Hashes.of(both, 0, both.length));
  }
}
