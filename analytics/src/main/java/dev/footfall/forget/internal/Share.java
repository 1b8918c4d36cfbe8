package dev.footfall.forget.internal;

import dev.footfall.stage.internal.RecordSource;
import dev.footfall.table.internal.Staging;
import dev.footfall.totals.internal.Totals;
import dev.footfall.uniques.internal.SketchSize;
import java.io.IOException;
import java.util.Base64;
import java.util.EnumSet;

/** What the forgotten visitors added to some totals, and the sketches of everyone else. */
final class Share {
  final Totals theirs;
  final Totals others;

  /** An empty share, to add others to. */
  Share() {
    this(SketchSize.STANDARD);
  }

  Share(SketchSize size) {
    theirs = new Totals(EnumSet.allOf(Totals.Detail.class), size);
    others = new Totals(EnumSet.of(Totals.Detail.SKETCHES), size);
  }

  /**
   * A share in a report.
   *
   * @param run the first whose state holds it
   */
  record Stored(int run, String theirs, String others) {}

  /** The first run whose state counts a file's rows. No state counts open rows. */
  static int settlingRun(String path) {
    return Staging.isOpen(path) ? Integer.MAX_VALUE : Staging.runOf(path);
  }

  void add(Share other) {
    theirs.merge(other.theirs);
    others.merge(other.others);
  }

  void add(Stored stored) throws IOException {
    decode(stored.theirs(), theirs);
    decode(stored.others(), others);
  }

  /** The accounts' totals, with or without those of the days. */
  Stored store(int run, boolean withDays) throws IOException {
    return new Stored(run, encode(theirs, withDays), encode(others, withDays));
  }

  private static String encode(Totals totals, boolean withDays) throws IOException {
    return Base64.getEncoder()
        .encodeToString(RecordSource.bytesOf(out -> totals.write(out, day -> withDays)));
  }

  private static void decode(String text, Totals into) throws IOException {
    RecordSource.of(Base64.getDecoder().decode(text))
        .forEach(record -> into.merge(record.decoder()));
  }
}
