package dev.footfall.products.recommend.internal;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.storage.internal.Storage;
import java.io.IOException;
import java.util.Arrays;

/** The products nearest to one, nearest first, each with its share of their weight. */
final class Neighbours {
  static final Neighbours NONE = new Neighbours(new int[0], new float[0]);

  final int[] products;
  final float[] shares;

  private Neighbours(int[] products, float[] shares) {
    this.products = products;
    this.shares = shares;
  }

  static Neighbours nearest(Scores weights, int most) {
    int[] products = weights.best(most);
    double total = Arrays.stream(products).mapToDouble(weights::of).sum();
    float[] shares = new float[products.length];
    for (int i = 0; i < shares.length; i++) {
      shares[i] = (float) (weights.of(products[i]) / total);
    }
    return new Neighbours(products, shares);
  }

  /** Every product's neighbours, from the files of {@link KeepNearest}. */
  static Neighbours[] readAll(Iterable<String> paths, int productCount) throws IOException {
    Neighbours[] all = new Neighbours[productCount];
    Arrays.fill(all, NONE);
    for (String path : paths) {
      byte[] bytes = Storage.of(path).read(path);
      for (Decoder in = new Decoder(bytes); in.position() < bytes.length; ) {
        int product = in.readInt();
        all[product] = decode(in);
      }
    }
    return all;
  }

  void encode(Encoder out) {
    out.writeLong(products.length);
    for (int i = 0; i < products.length; i++) {
      out.writeFixedLong((long) products[i] << Integer.SIZE | Float.floatToIntBits(shares[i]));
    }
  }

  private static Neighbours decode(Decoder in) {
    int count = in.readInt();
    Neighbours read = new Neighbours(new int[count], new float[count]);
    for (int i = 0; i < count; i++) {
      long both = in.readFixedLong();
      read.products[i] = (int) (both >>> Integer.SIZE);
      read.shares[i] = Float.intBitsToFloat((int) both);
    }
    return read;
  }
}
