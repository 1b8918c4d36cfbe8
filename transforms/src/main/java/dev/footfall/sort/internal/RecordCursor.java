package dev.footfall.sort.internal;

import dev.footfall.codec.Decoder;
import java.io.IOException;

/** Steps through records of bytes. An array that it gives out never changes afterwards. */
public interface RecordCursor {
  /** Moves to the next record, and says whether there is one. */
  boolean next() throws IOException;

  /** The array that holds the current record. */
  byte[] array();

  /** Where the current record starts. */
  int offset();

  /** How long the current record is. */
  int length();

  /** A decoder at the start of the current record. */
  default Decoder decoder() {
    return new Decoder(array(), offset());
  }
}
