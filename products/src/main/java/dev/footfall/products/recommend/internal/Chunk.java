package dev.footfall.products.recommend.internal;

import dev.footfall.codec.Decoder;
import dev.footfall.storage.internal.Storage;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.io.Serializable;
import java.util.function.ObjLongConsumer;

/**
 * Whole sessions in two staged files, few enough for one task to hold.
 *
 * @param products the file of its products, each with its number of sessions
 * @param clicks the file of its sessions, as places in that list
 * @param length how many clicks and ends of sessions it has
 */
record Chunk(String products, String clicks, int length, boolean heldOut) implements Serializable {
  /** Follows the last click of each session. */
  static final int END = -1;

  /** Shows each product, in order, with how many of these sessions have it. */
  void forEachProduct(ObjLongConsumer<Product> action) throws IOException {
    Decoder in = new Decoder(Storage.of(products).read(products));
    for (int left = in.readInt(); left > 0; left--) {
      action.accept(Product.decode(in), in.readLong());
    }
  }

  /** The sessions, as the products' numbers in an index. */
  int[] read(ProductIndex index) throws IOException {
    IntArrayList numbers = new IntArrayList();
    forEachProduct((product, sessions) -> numbers.add(index.numberOf(product)));
    Decoder in = new Decoder(Storage.of(clicks).read(clicks));
    int[] sessions = new int[length];
    for (int i = 0; i < length; i++) {
      int place = in.readInt();
      sessions[i] = place == END ? END : numbers.getInt(place);
    }
    return sessions;
  }
}
