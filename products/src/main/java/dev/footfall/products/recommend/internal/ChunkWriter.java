package dev.footfall.products.recommend.internal;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.footfall.codec.Encoder;
import dev.footfall.export.internal.Export;
import dev.footfall.storage.internal.Storage;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;

/** Writes sessions as {@link Chunk}s. Clicks in a row on one product count as one. */
final class ChunkWriter {
  private static final int CHUNK_CLICKS = 4_000_000;
  private static final int LONGEST_SESSION = 1_000_000;

  private final Export export;
  private final boolean heldOut;
  private final Consumer<Chunk> written;
  private final Map<Product, Tally> products = new LinkedHashMap<>();
  private final Encoder clicks = new Encoder();
  private int length;
  private int sessionStart;
  private int previous = Chunk.END;

  ChunkWriter(Export export, boolean heldOut, Consumer<Chunk> written) {
    this.export = export;
    this.heldOut = heldOut;
    this.written = written;
  }

  /** Makes a product known, in no session. */
  @CanIgnoreReturnValue
  Tally mention(Product product) {
    return products.computeIfAbsent(product, absent -> new Tally(products.size()));
  }

  void click(Product product) throws IOException {
    Tally tally = mention(product);
    if (tally.latestSession != sessionStart) {
      tally.latestSession = sessionStart;
      tally.sessions++;
    }
    if (tally.place != previous) {
      append(tally.place);
    }
    if (length - sessionStart == LONGEST_SESSION) {
      endSession();
    }
  }

  void endSession() throws IOException {
    if (previous != Chunk.END) {
      append(Chunk.END);
      sessionStart = length;
    }
    if (length >= CHUNK_CLICKS) {
      flush();
    }
  }

  /** Writes what it holds. Call it between sessions. */
  void flush() throws IOException {
    if (products.isEmpty()) {
      return;
    }
    Encoder list = new Encoder();
    list.writeList(
        products.entrySet(),
        entry -> {
          entry.getKey().encode(list);
          list.writeLong(entry.getValue().sessions);
        });
    Chunk chunk = new Chunk(export.newPath(), export.newPath(), length, heldOut);
    Storage storage = Storage.of(export.folder());
    storage.write(chunk.products(), list.toByteArray());
    storage.write(chunk.clicks(), clicks.toByteArray());
    written.accept(chunk);
    products.clear();
    clicks.clear();
    length = 0;
    sessionStart = 0;
  }

  private void append(int place) {
    clicks.writeLong(place);
    previous = place;
    length++;
  }

  /** What is known of a product in the chunk being written. */
  static final class Tally {
    private final int place;
    private int sessions;
    private int latestSession = -1;

    private Tally(int place) {
      this.place = place;
    }
  }
}
