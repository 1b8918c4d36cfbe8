package dev.footfall.testing.internal.feed;

import dev.footfall.testing.Row;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Splits rows into runs of neighbours with the same key, holding one row at a time. */
public final class Runs implements Iterator<Row> {
  private final Iterator<Row> rows;
  private final Function<Row, String> keyOf;
  private @Nullable Row ahead;
  private String keyAhead = "";
  private String key = "";

  public Runs(Iterator<Row> rows, Function<Row, String> keyOf) {
    this.rows = rows;
    this.keyOf = keyOf;
    advance();
  }

  /** Moves on to the next run, once this one has been read. False if there is none. */
  public boolean nextRun() {
    key = keyAhead;
    return ahead != null;
  }

  public String key() {
    return key;
  }

  @Override
  public boolean hasNext() {
    return ahead != null && keyAhead.equals(key);
  }

  @Override
  public Row next() {
    Row row = ahead;
    if (row == null || !hasNext()) {
      throw new NoSuchElementException();
    }
    advance();
    return row;
  }

  private void advance() {
    ahead = rows.hasNext() ? rows.next() : null;
    keyAhead = ahead == null ? "" : keyOf.apply(ahead);
  }
}
