package dev.footfall.serving.internal.files;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.util.concurrent.UncheckedExecutionException;
import dev.footfall.storage.internal.InputFile;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.function.ToLongFunction;
import org.apache.commons.io.function.IOSupplier;

/**
 * What has been read from files, within a share of the heap. A file is known by its path, size and
 * time, so what a run leaves alone is not read again. Threads that want one thing read it once.
 */
final class FileCache {
  private static final int KILOBYTE = 1024;

  private final Cache<Source, Held> cache =
      CacheBuilder.newBuilder()
          .concurrencyLevel(1) // Each segment of a cache would have a limit of its own.
          .maximumWeight(Runtime.getRuntime().maxMemory() / 3 / KILOBYTE)
          .weigher((Source source, Held held) -> held.kilobytes())
          .build();

  private record Source(Object subject, List<InputFile> files) {}

  private record Held(Object value, int kilobytes) {}

  /** What some files say of a subject, which must always be asked for as the same type. */
  @SuppressWarnings("unchecked")
  <T> T get(Object subject, List<InputFile> files, IOSupplier<T> reader, ToLongFunction<T> bytes)
      throws IOException {
    try {
      Held held =
          cache.get(
              new Source(subject, files),
              () -> {
                T value = reader.get();
                return new Held(value, Math.toIntExact(bytes.applyAsLong(value) / KILOBYTE + 1));
              });
      return (T) held.value();
    } catch (ExecutionException | UncheckedExecutionException e) {
      Throwable cause = requireNonNull(e.getCause());
      Throwables.throwIfInstanceOf(cause, IOException.class);
      Throwables.throwIfUnchecked(cause);
      throw new IOException(e);
    }
  }

  /** Frees what came from files that are gone. */
  void keepOnly(Set<InputFile> files) {
    cache.asMap().keySet().removeIf(source -> !files.containsAll(source.files()));
  }
}
