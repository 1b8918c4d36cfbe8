package dev.footfall.ingest.internal;

import dev.footfall.folder.internal.Json;
import dev.footfall.ingest.parquet.internal.Layout;
import dev.footfall.ingest.parquet.internal.Shape;
import dev.footfall.ingest.schema.internal.TableSchema;
import dev.footfall.source.UnusableInputException;
import dev.footfall.stream.internal.StreamFolder;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The shapes of tables, stored under hashes of themselves. A row names its shape, so a writer can
 * read it after the schema's file has changed, or gone.
 */
final class Layouts {
  private final StreamFolder folder;

  /** Those that are known to be stored. */
  private final Map<String, Shape> shapes =
      new ConcurrentHashMap<>(Map.of(DeadLetters.LAYOUT, DeadLetters.SHAPE));

  private record Stored(int version, Shape shape) {
    static final int VERSION = 1;
  }

  Layouts(StreamFolder folder) {
    this.folder = folder;
  }

  /** Call it before a row of the schema leaves the worker. */
  void store(TableSchema schema) throws IOException {
    if (!shapes.containsKey(schema.layoutId())) {
      Shape shape = schema.shape();
      folder
          .storage()
          .createIfAbsent(
              folder.resolve(pathOf(schema.layoutId())),
              Json.MAPPER.writeValueAsBytes(new Stored(Stored.VERSION, shape)));
      shapes.put(schema.layoutId(), shape);
    }
  }

  Layout load(String id) throws IOException {
    Shape shape = shapes.get(id);
    return new Layout(
        shape != null
            ? shape
            : folder
                .read(pathOf(id), Stored.class, Stored.VERSION)
                .orElseThrow(
                    () ->
                        new UnusableInputException(
                            folder.resolve(pathOf(id))
                                + " is gone. Every worker must share --badOutput; if they do, pass --rebuild to read the run's records again."))
                .shape());
  }

  private static String pathOf(String id) {
    return "_layouts/" + id + ".json";
  }
}
