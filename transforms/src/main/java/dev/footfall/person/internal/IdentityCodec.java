package dev.footfall.person.internal;

import dev.footfall.codec.Codec;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.internal.Micros;
import dev.footfall.person.Identity;
import java.time.LocalDate;

/** Encodes identities. */
public enum IdentityCodec implements Codec<Identity> {
  INSTANCE;

  @Override
  public void encode(Identity value, Encoder out) {
    out.writeString(value.account());
    out.writeString(value.visitorId());
    out.writeString(value.userId());
    out.writeLong(Micros.of(value.time()));
    out.writeLong(value.date().toEpochDay());
  }

  @Override
  public Identity decode(Decoder in) {
    return new Identity(
        in.readString(),
        in.readString(),
        in.readString(),
        Micros.toInstant(in.readLong()),
        LocalDate.ofEpochDay(in.readLong()));
  }
}
