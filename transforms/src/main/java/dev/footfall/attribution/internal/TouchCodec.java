package dev.footfall.attribution.internal;

import dev.footfall.attribution.Touch;
import dev.footfall.codec.Codec;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.internal.Micros;
import dev.footfall.touch.TrafficSource;
import java.time.LocalDate;

/** Encodes touches. */
public enum TouchCodec implements Codec<Touch> {
  INSTANCE;

  @Override
  public void encode(Touch value, Encoder out) {
    out.writeString(value.account());
    out.writeString(value.visitorId());
    out.writeString(value.userId());
    out.writeString(value.sessionId());
    out.writeLong(Micros.of(value.time()));
    out.writeLong(value.date().toEpochDay());
    value.trafficSource().encode(out);
  }

  @Override
  public Touch decode(Decoder in) {
    return new Touch(
        in.readString(),
        in.readNullableString(),
        in.readNullableString(),
        in.readNullableString(),
        Micros.toInstant(in.readLong()),
        LocalDate.ofEpochDay(in.readLong()),
        TrafficSource.decode(in));
  }
}
