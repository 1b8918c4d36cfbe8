package dev.footfall.products.recommend.internal;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import java.util.Comparator;

/** A product of an account. */
record Product(String account, String id) implements Comparable<Product> {
  private static final Comparator<Product> ORDER =
      Comparator.comparing(Product::account).thenComparing(Product::id);

  static Product decode(Decoder in) {
    return new Product(in.readString(), in.readString());
  }

  void encode(Encoder out) {
    out.writeString(account);
    out.writeString(id);
  }

  @Override
  public int compareTo(Product other) {
    return ORDER.compare(this, other);
  }
}
