package dev.footfall.storage.internal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.function.IORunnable;
import org.apache.commons.io.function.IOSupplier;

/** Gives a lack of memory the name of the file or step that met it. */
public final class MemoryUse {
  /** How such an error's message begins. A cluster may send back only that text. */
  public static final String MARK = "Out of memory while ";

  private MemoryUse() {}

  /**
   * Does some work. If steps nest, the innermost is named.
   *
   * @param step such as {@code reading hits.csv}
   */
  public static void during(String step, IORunnable work) throws IOException {
    try {
      work.run();
    } catch (OutOfMemoryError lack) {
      if (String.valueOf(lack.getMessage()).startsWith(MARK)) {
        throw lack;
      }
      OutOfMemoryError named = new OutOfMemoryError(MARK + step);
      named.initCause(lack);
      throw named;
    }
  }

  /** As {@link #during}, for work that has a result. */
  public static <T> T get(String step, IOSupplier<T> work) throws IOException {
    List<T> result = new ArrayList<>(1);
    during(step, () -> result.add(work.get()));
    return result.get(0);
  }
}
