package dev.footfall.sort.internal;

import java.util.Collection;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Large arrays that one sorter after another fills with blocks. New ones for each bucket would be
 * copied by the garbage collector, and make the heap grow.
 */
public final class Slabs {
  private static final int BYTES = 4 << 20;

  private final Queue<byte[]> unused = new ConcurrentLinkedQueue<>();

  byte[] take(int leastBytes) {
    byte[] slab = leastBytes <= BYTES ? unused.poll() : null;
    return slab != null ? slab : new byte[Math.max(BYTES, leastBytes)];
  }

  /** Nothing may read them afterwards. */
  void giveBack(Collection<byte[]> slabs) {
    slabs.stream().filter(slab -> slab.length == BYTES).forEach(unused::add);
  }
}
