package dev.footfall.snowplow.internal.coder;

import dev.footfall.codec.Codec;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.snowplow.ShreddedRow;

/** Encodes shredded rows. */
enum ShreddedRowCodec implements Codec<ShreddedRow> {
  INSTANCE;

  @Override
  public void encode(ShreddedRow row, Encoder out) {
    out.writeString(row.table());
    out.writeString(row.line());
  }

  @Override
  public ShreddedRow decode(Decoder in) {
    return new ShreddedRow(in.readString(), in.readString());
  }
}
