package dev.footfall.session.internal;

import dev.footfall.codec.Codec;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.Device;
import dev.footfall.event.internal.Micros;
import dev.footfall.session.Session;
import dev.footfall.touch.TrafficSource;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/** Encodes finished sessions. */
public enum SessionCodec implements Codec<Session> {
  INSTANCE;

  @Override
  public void encode(Session session, Encoder out) {
    out.writeString(session.sessionId());
    out.writeString(session.account());
    out.writeString(session.visitorId());
    out.writeString(session.personId());
    out.writeString(session.sourceSessionId());
    out.writeLong(Micros.of(session.startTime()));
    out.writeLong(Micros.of(session.localStartTime()));
    out.writeLong(Micros.of(session.endTime()));
    Duration engaged = session.engagedTime();
    out.writeLong(engaged == null ? -1 : Micros.of(engaged, "engaged time"));
    out.writeLong(session.events());
    out.writeLong(session.pageViews());
    out.writeBoolean(session.isBounce());
    out.writeBoolean(session.isEngaged());
    out.writeString(session.entryPage());
    out.writeString(session.exitPage());
    session.trafficSource().encode(out);
    out.writeLong(Device.codeOf(session.device()));
    out.writeString(session.country());
    out.writeLong(session.orders());
    out.writeDecimal(session.revenue());
    out.writeList(session.kept(), out::writeString);
    out.writeList(session.metrics(), out::writeDecimal);
  }

  @Override
  public Session decode(Decoder in) {
    return new Session(
        in.readString(),
        in.readString(),
        in.readString(),
        in.readString(),
        in.readNullableString(),
        Micros.toInstant(in.readLong()),
        Micros.toLocal(in.readLong()),
        Micros.toInstant(in.readLong()),
        duration(in.readLong()),
        in.readLong(),
        in.readLong(),
        in.readBoolean(),
        in.readBoolean(),
        in.readNullableString(),
        in.readNullableString(),
        TrafficSource.decode(in),
        Device.ofCode(in.readInt()),
        in.readNullableString(),
        in.readLong(),
        in.readDecimal(),
        in.<@Nullable String>readList(Decoder::readNullableString),
        in.readList(Decoder::readDecimal));
  }

  private static @Nullable Duration duration(long micros) {
    return micros < 0 ? null : Duration.of(micros, ChronoUnit.MICROS);
  }
}
