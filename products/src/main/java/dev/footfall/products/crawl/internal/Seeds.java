package dev.footfall.products.crawl.internal;

import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;

/** A share of a crawl's input. */
interface Seeds extends Serializable {
  /** Gives the errands that it starts with, and whatever else it knows. */
  void sow(Consumer<Note> out) throws IOException;

  /** Notes that were made from the flags and the user's files. */
  record Given(List<Note> notes) implements Seeds {
    @Override
    public void sow(Consumer<Note> out) {
      notes.forEach(out);
    }
  }
}
