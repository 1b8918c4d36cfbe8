package dev.footfall.folder.internal;

import java.io.IOException;

/** Another run committed to the folder first. Nothing of this one was published. */
public final class LostRaceException extends IOException {
  private static final long serialVersionUID = 1;

  public LostRaceException(String folder) {
    super(
        "Another run wrote to "
            + folder
            + " at the same time, and won. This one published nothing; run it again.");
  }
}
