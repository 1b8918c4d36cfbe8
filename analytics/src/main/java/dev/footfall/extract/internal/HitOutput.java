package dev.footfall.extract.internal;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes extracted hits, each as its values in the order of the columns. */
interface HitOutput extends Closeable {
  void add(List<@Nullable String> values) throws IOException;
}
