package dev.footfall.funnel.internal;

import dev.footfall.codec.Codec;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.internal.Micros;
import dev.footfall.funnel.Attempt;
import java.time.LocalDate;

/** Encodes attempts. */
public enum AttemptCodec implements Codec<Attempt> {
  INSTANCE;

  @Override
  public void encode(Attempt attempt, Encoder out) {
    out.writeString(attempt.account());
    out.writeString(attempt.personId());
    out.writeLong(attempt.date().toEpochDay());
    out.writeList(attempt.stepTimes(), time -> out.writeLong(Micros.of(time)));
  }

  @Override
  public Attempt decode(Decoder in) {
    return new Attempt(
        in.readString(),
        in.readString(),
        LocalDate.ofEpochDay(in.readLong()),
        in.readList(times -> Micros.toInstant(times.readLong())));
  }
}
