package dev.footfall.forget.internal;

import dev.footfall.fold.Rule;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;

/** A part of a folder that one worker cleans. It may be retried, and changes nothing published. */
interface ErasureTask extends Serializable {
  ErasureReport run(Eraser eraser) throws IOException;

  /** What it cleans, for a message. */
  String place();

  /** A state file, with the rules of its stage. */
  record OfState(String path, List<Rule> rules) implements ErasureTask {
    @Override
    public String place() {
      return path;
    }

    @Override
    public ErasureReport run(Eraser eraser) throws IOException {
      eraser.dropState(path, rules);
      return eraser.report(List.of(), false);
    }
  }

  /** Files of events that are late or set aside. */
  record OfSetAside(List<String> paths) implements ErasureTask {
    @Override
    public String place() {
      return paths.get(0);
    }

    @Override
    public ErasureReport run(Eraser eraser) throws IOException {
      for (String path : paths) {
        eraser.dropSetAside(path);
      }
      return eraser.report(List.of(), false);
    }
  }

  /** A file that {@code visitors} wrote into the folder. */
  record OfExport(String path) implements ErasureTask {
    @Override
    public String place() {
      return path;
    }

    @Override
    public ErasureReport run(Eraser eraser) throws IOException {
      eraser.dropRows(path, TheirRows.EXPORTED_COLUMNS, eraser.theirs()::hasExported);
      return eraser.report(List.of(), false);
    }
  }
}
