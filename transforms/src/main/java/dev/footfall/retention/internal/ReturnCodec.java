package dev.footfall.retention.internal;

import dev.footfall.codec.Codec;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.retention.Return;
import java.time.LocalDate;

/** Encodes returns. */
public enum ReturnCodec implements Codec<Return> {
  INSTANCE;

  @Override
  public void encode(Return value, Encoder out) {
    out.writeString(value.account());
    out.writeString(value.personId());
    out.writeLong(value.cohort().toEpochDay());
    out.writeLong(value.period());
  }

  @Override
  public Return decode(Decoder in) {
    return new Return(
        in.readString(), in.readString(), LocalDate.ofEpochDay(in.readLong()), in.readInt());
  }
}
