package dev.footfall.adobe.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.footfall.codec.internal.Hashes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A column of ASCII values that recur. What a value means is remembered by its bytes' hash. */
final class RepeatedColumn<T> {
  private static final int SLOTS = 1 << 12;

  private final int column;
  private final Function<String, @Nullable T> meaning;
  private final long[] hashes = new long[SLOTS];
  private final List<@Nullable T> meanings = new ArrayList<>(Collections.nCopies(SLOTS, null));

  RepeatedColumn(int column, Function<String, @Nullable T> meaning) {
    this.column = column;
    this.meaning = meaning;
  }

  @Nullable T read(HitRow row) {
    if (row.isEmpty(column)) {
      return null;
    }
    int from = row.startOf(column);
    int length = row.ends[column] - from;
    long hash = Hashes.of(row.bytes(), from, length);
    int slot = (int) hash & (SLOTS - 1);
    if (hashes[slot] != hash) {
      hashes[slot] = hash;
      meanings.set(slot, meaning.apply(new String(row.bytes(), from, length, ISO_8859_1)));
    }
    return meanings.get(slot);
  }
}
