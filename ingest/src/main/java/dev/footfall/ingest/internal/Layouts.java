package dev.footfall.ingest.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.footfall.folder.internal.Json;
import dev.footfall.ingest.parquet.internal.Layout;
import dev.footfall.ingest.parquet.internal.Shape;
import dev.footfall.ingest.schema.internal.TableSchema;
import dev.footfall.source.UnusableInputException;
import dev.footfall.stream.internal.StreamFolder;
import java.io.IOException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The shapes of tables, stored under hashes of themselves. A row names its shape, so a writer can
 * read it after the schema's file has changed, or gone.
 */
final class Layouts {
  private static final int MOST_CACHED = 64;

  private final StreamFolder folder;
  private final Set<String> stored = ConcurrentHashMap.newKeySet();
  private final Cache<String, Layout> loaded =
      CacheBuilder.newBuilder().maximumSize(MOST_CACHED).build();

  private record Stored(int version, Shape shape) {
    static final int VERSION = 1;
  }

  Layouts(StreamFolder folder) {
    this.folder = folder;
  }

  /** Call it before a row of the schema leaves the worker. */
  void store(TableSchema schema) throws IOException {
    if (!stored.contains(schema.layoutId())) {
      folder
          .storage()
          .createIfAbsent(
              folder.resolve(pathOf(schema.layoutId())),
              Json.write(new Stored(Stored.VERSION, schema.shape())).getBytes(UTF_8));
      stored.add(schema.layoutId());
    }
  }

  Layout load(String id) throws IOException {
    Layout layout = loaded.getIfPresent(id);
    if (layout == null) {
      layout =
          new Layout(
              id.equals(DeadLetters.LAYOUT)
                  ? DeadLetters.SHAPE
                  : folder
                      .read(pathOf(id), Stored.class, Stored.VERSION)
                      .orElseThrow(
                          () ->
                              new UnusableInputException(
                                  folder.resolve(pathOf(id))
                                      + " is gone. Every worker must share --badOutput; if they do, pass --rebuild to read the run's records again."))
                      .shape());
      loaded.put(id, layout);
    }
    return layout;
  }

  private static String pathOf(String id) {
    return "_layouts/" + id + ".json";
  }
}
