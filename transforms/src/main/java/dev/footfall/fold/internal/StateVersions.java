package dev.footfall.fold.internal;

import dev.footfall.codec.Decoder;
import dev.footfall.source.UnusableInputException;

/** A runner restores state bytes unchecked, so each value begins with its own version. */
public final class StateVersions {
  private StateVersions() {}

  /** Reads a version byte, and refuses one that this program does not know. */
  public static void check(Decoder in, int newestKnown) {
    check(in.readByte(), newestKnown);
  }

  /** Refuses a version that this program does not know. */
  public static void check(int version, int newestKnown) {
    if (version > newestKnown) {
      throw new UnusableInputException(
          "The stream's state has version "
              + version
              + ", which is newer than this program. Upgrade it.");
    }
  }
}
