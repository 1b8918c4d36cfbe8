package dev.footfall.stage.internal;

import dev.footfall.event.Event;
import dev.footfall.folder.internal.Horizons;
import dev.footfall.folder.internal.Ledger;
import dev.footfall.sort.internal.RecordWriter;
import java.io.IOException;
import java.io.Serializable;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Adds up results for the tables that have a row a day. Each bucket makes sums of its own, and a
 * {@link DayCloser} puts them together.
 */
public interface Summarizer extends Serializable {
  /** Sums of nothing. */
  Sums newSums();

  /** The local epoch day whose sums a result would add to, if any. */
  OptionalInt dayOf(Object result);

  /**
   * Reads whatever else the days' tables are made from.
   *
   * @param ledger of the folder as the run began
   * @param settled how far days are beyond the run's reach
   * @param isNamed whether the command named that input, so that it must be there
   */
  DayCloser newCloser(
      String root, Ledger ledger, Horizons settled, boolean isNamed, Consumer<String> warn)
      throws IOException;

  /** Some results, added up. */
  interface Sums {
    /** Takes an event that is kept. */
    void add(Event event);

    /** Takes what a rule has emitted, and ignores what it does not count. */
    void addResult(Object result);

    boolean isEmpty();

    /** The local epoch days that it has added to. */
    Set<Integer> days();

    void write(RecordWriter out) throws IOException;
  }
}
