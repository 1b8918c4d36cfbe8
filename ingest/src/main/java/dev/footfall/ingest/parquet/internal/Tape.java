package dev.footfall.ingest.parquet.internal;

import dev.footfall.codec.Encoder;

/**
 * How a row is encoded on its way to a writer. It holds only the fields that are there, so its cost
 * does not depend on how wide the schema is.
 *
 * <ul>
 *   <li>A group, and so a row, is any number of {@link #field}s, each followed by its value, and
 *       {@link #END}. A group that is a field may come in several parts.
 *   <li>A list is, for each element, {@link #VALUE} and the value, or {@link #NULL}; then {@link
 *       #END}.
 *   <li>A map is a list with a key after each of those marks.
 *   <li>Other values are {@link Encoder}'s bytes, booleans, doubles and longs.
 * </ul>
 */
public final class Tape {
  public static final int END = 0;
  public static final int VALUE = 1;
  public static final int NULL = 2;

  private Tape() {}

  /** Starts the field at an index in its group. */
  public static void field(Encoder out, int index) {
    out.writeLong(index + 1L);
  }
}
