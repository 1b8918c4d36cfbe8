package dev.footfall.export.internal;

import dev.footfall.sort.internal.RecordCursor;
import java.util.Arrays;

/** Tells where a run of sorted records with one key ends. */
public final class RecordKeys {
  private RecordKeys() {}

  /** Whether the current record starts with these bytes. */
  public static boolean startsWith(RecordCursor record, byte[] key) {
    int offset = record.offset();
    return record.length() >= key.length
        && Arrays.equals(record.array(), offset, offset + key.length, key, 0, key.length);
  }
}
