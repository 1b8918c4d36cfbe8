package dev.footfall.serving.internal.store;

import java.io.Closeable;
import java.io.IOException;

/** Where the served tables are kept. Any number of threads may read at once. */
public interface Store extends Closeable {
  /** A question that may be asked again, if a run publishes while it is being answered. */
  interface Question<T> {
    T ask(Snapshot snapshot) throws IOException;
  }

  /** Answers from the latest run alone. */
  <T> T read(Question<T> question) throws IOException;
}
