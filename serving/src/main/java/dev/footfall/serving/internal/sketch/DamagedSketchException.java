package dev.footfall.serving.internal.sketch;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Bytes that are not the sketch of any set. */
public final class DamagedSketchException extends IOException {
  /** Its message, by which it is known when a region server sends it back as text. */
  public static final String MESSAGE = "a sketch is damaged";

  private static final long serialVersionUID = 1;

  DamagedSketchException(@Nullable Throwable cause) {
    super(MESSAGE, cause);
  }
}
