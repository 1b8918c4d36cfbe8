package dev.footfall.attribution.internal;

import dev.footfall.attribution.Credit;
import dev.footfall.attribution.Model;
import dev.footfall.codec.Codec;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.touch.TrafficSource;
import java.time.LocalDate;

/** Encodes credits. */
public enum CreditCodec implements Codec<Credit> {
  INSTANCE;

  @Override
  public void encode(Credit value, Encoder out) {
    out.writeString(value.conversionId());
    out.writeString(value.account());
    out.writeString(value.visitorId());
    out.writeString(value.personId());
    out.writeLong(value.date().toEpochDay());
    out.writeByte(value.model().ordinal());
    value.trafficSource().encode(out);
    out.writeDouble(value.weight());
    out.writeDouble(value.revenue());
  }

  @Override
  public Credit decode(Decoder in) {
    return new Credit(
        in.readString(),
        in.readString(),
        in.readNullableString(),
        in.readNullableString(),
        LocalDate.ofEpochDay(in.readLong()),
        Model.values()[in.readByte()],
        TrafficSource.decode(in),
        in.readDouble(),
        in.readDouble());
  }
}
