package dev.footfall.stream.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.codec.internal.Hashes;
import dev.footfall.event.Visitor;

/** A visitor's encoded bytes, a character each, since a runner's maps need keys with equality. */
record VisitorKey(String text) {
  static VisitorKey of(Visitor visitor) {
    Encoder out = new Encoder();
    Visitor.CODEC.encode(visitor, out);
    return new VisitorKey(new String(out.array(), 0, out.size(), ISO_8859_1));
  }

  static VisitorKey decode(Decoder in) {
    return new VisitorKey(new String(in.readBytes(), ISO_8859_1));
  }

  void encode(Encoder out) {
    out.writeBytes(text.getBytes(ISO_8859_1));
  }

  Visitor visitor() {
    return Visitor.CODEC.decode(new Decoder(text.getBytes(ISO_8859_1)));
  }

  int bucket(int buckets) {
    return Math.floorMod(Hashes.of(text), buckets);
  }
}
