package dev.footfall.testing.internal;

/** Repeatable choices that need no random generator's state. */
public final class Hashes {
  private Hashes() {}

  /** Scrambles two numbers into one, with the SplitMix64 finalizer. */
  public static long mix(long first, long second) {
    long bits = first * 0x9E3779B97F4A7C15L + (second + 1) * 0xD1B54A32D192ED03L;
    bits = (bits ^ (bits >>> 30)) * 0xBF58476D1CE4E5B9L;
    bits = (bits ^ (bits >>> 27)) * 0x94D049BB133111EBL;
    return bits ^ (bits >>> 31);
  }

  /** A number below the bound that is fixed by the key and the salt. */
  public static int below(int bound, long key, long salt) {
    return (int) (((mix(key, salt) >>> 32) * bound) >>> 32);
  }
}
