package dev.footfall.adobe.internal;

import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.Spelling;
import java.util.BitSet;

/** Finds the columns that a job reads, and remembers them for the scanner. */
public final class ColumnPicker {
  private final Feed feed;
  private final BitSet picked = new BitSet();

  public ColumnPicker(Feed feed) {
    this.feed = feed;
  }

  public Feed feed() {
    return feed;
  }

  /** Every column found so far. */
  public BitSet picked() {
    return picked;
  }

  /** As {@link Header#find}. */
  public int find(String name) {
    return pick(feed.header().find(name));
  }

  /** As {@link Header#exact}. */
  public int exact(String name) {
    return pick(feed.header().exact(name));
  }

  /** As {@link #find}, for a column that the user named with a flag. */
  public int named(String name, String flag) {
    int column = find(name);
    if (column == Header.ABSENT) {
      throw new UnusableInputException(
          "%s has no column %s, which %s names. Correct the flag, or add the column to the feed.%s"
              .formatted(feed.source(), name, flag, Spelling.hint(name, feed.header().names())));
    }
    return column;
  }

  /** The feed's name for a column that it has. */
  public String nameOf(int column) {
    return feed.header().names().get(column);
  }

  private int pick(int column) {
    if (column != Header.ABSENT) {
      picked.set(column);
    }
    return column;
  }
}
