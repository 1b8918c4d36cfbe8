package dev.footfall.source.internal;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A data file and how to read it.
 *
 * @param file the file
 * @param reader its parser
 * @param delivery for Adobe, the suite and period ({@code shop_2026-03-01}), which parts share
 * @param declaredMd5 the digest that a manifest gives for the file
 */
public record PlannedInput(
    InputFile file, RowReader reader, @Nullable String delivery, @Nullable String declaredMd5)
    implements Serializable {

  /** A file that stands alone. */
  public static PlannedInput of(InputFile file, RowReader reader) {
    return new PlannedInput(file, reader, null, null);
  }
}
