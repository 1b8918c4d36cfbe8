package dev.footfall.snowplow.internal.coder;

import dev.footfall.codec.Codec;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.snowplow.BadRow;

/** Encodes bad rows. */
enum BadRowCodec implements Codec<BadRow> {
  INSTANCE;

  @Override
  public void encode(BadRow row, Encoder out) {
    out.writeString(row.type());
    out.writeString(row.json());
  }

  @Override
  public BadRow decode(Decoder in) {
    return new BadRow(in.readString(), in.readString());
  }
}
