package dev.footfall.forget.internal;

import java.io.IOException;
import java.io.Serializable;
import java.util.List;

/** A part of a folder that one worker cleans. It may be retried, and changes nothing published. */
interface ErasureTask extends Serializable {
  ErasureReport run(Eraser eraser) throws IOException;

  /** A file of visitors' states. */
  record OfState(String path) implements ErasureTask {
    @Override
    public ErasureReport run(Eraser eraser) throws IOException {
      eraser.dropState(path);
      return eraser.report(List.of(), false);
    }
  }

  /** A file that {@code visitors} wrote into the folder. */
  record OfExport(String path) implements ErasureTask {
    @Override
    public ErasureReport run(Eraser eraser) throws IOException {
      eraser.dropRows(path, row -> {});
      return eraser.report(List.of(), false);
    }
  }
}
