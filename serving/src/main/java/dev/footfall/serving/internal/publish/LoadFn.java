package dev.footfall.serving.internal.publish;

import dev.footfall.folder.internal.Json;
import dev.footfall.serving.internal.files.ChangedException;
import dev.footfall.serving.internal.hbase.StoreAddress;
import java.io.IOException;
import java.time.Duration;

/** Carries out a load, and reports what it wrote. */
final class LoadFn extends StoreFn<Load, String> {
  private static final long serialVersionUID = 1;

  private final long generation;
  private final Duration ttl;

  LoadFn(StoreAddress address, long generation, Duration ttl) {
    super(address);
    this.generation = generation;
    this.ttl = ttl;
  }

  @ProcessElement
  public void process(@Element Load load, OutputReceiver<String> out) throws IOException {
    CellWriter cells = new CellWriter(table(), load.part(), generation, ttl);
    try (cells) {
      ChangedException.guard(
          load.files(),
          () -> {
            load.writeTo(cells);
            return load;
          });
    }
    out.output(Json.write(cells.written()));
  }
}
