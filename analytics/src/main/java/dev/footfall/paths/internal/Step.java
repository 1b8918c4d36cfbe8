package dev.footfall.paths.internal;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.touch.TrafficSource;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * A row that bears on a journey. Its bytes sort a visitor's or a person's steps into their order.
 *
 * @param from when it begins to count, which for a touch that a login claims is after its time
 * @param row its place in its file, which alone orders a device's touches of one time
 * @param session empty unless the lookback is the session
 * @param person of a touch, its device's latest user; of the rest, whose they are
 * @param isCredited whether a touch is already on the path of another person's conversion
 */
record Step(
    long from,
    Kind kind,
    long time,
    @Nullable String device,
    long row,
    LocalDate day,
    @Nullable String session,
    @Nullable String person,
    boolean isCredited,
    Content content) {
  /** Amendments count from the earliest time, to be known before their orders. */
  enum Kind {
    AMENDMENT,
    LOGIN,
    TOUCH,
    CONVERSION
  }

  /** A touch's source, or a conversion's order, with its revenue in millionths. */
  record Content(
      TrafficSource source, @Nullable String orderId, long revenue, @Nullable String currency) {
    static final Content NONE = of(TrafficSource.DIRECT);

    static Content of(TrafficSource source) {
      return new Content(source, null, 0, null);
    }
  }

  /** This touch as a later login hands it on. */
  Step claimed(long when, boolean credited) {
    return new Step(when, kind, time, device, row, day, session, person, credited, content);
  }

  void encode(Encoder out) {
    out.writeFixedLong(from ^ Long.MIN_VALUE);
    out.writeByte(kind.ordinal());
    out.writeFixedLong(time ^ Long.MIN_VALUE);
    out.writeString(device);
    out.writeFixedLong(row);
    out.writeLong(day.toEpochDay());
    out.writeString(session);
    out.writeString(person);
    out.writeBoolean(isCredited);
    if (kind == Kind.TOUCH) {
      content.source().encode(out);
    } else {
      out.writeString(content.orderId());
      out.writeLong(content.revenue());
      out.writeString(content.currency());
    }
  }

  static Step decode(Decoder in) {
    long from = in.readFixedLong() ^ Long.MIN_VALUE;
    Kind kind = Kind.values()[in.readByte()];
    return new Step(
        from,
        kind,
        in.readFixedLong() ^ Long.MIN_VALUE,
        in.readNullableString(),
        in.readFixedLong(),
        LocalDate.ofEpochDay(in.readLong()),
        in.readNullableString(),
        in.readNullableString(),
        in.readBoolean(),
        kind == Kind.TOUCH
            ? Content.of(TrafficSource.decode(in))
            : new Content(
                TrafficSource.DIRECT,
                in.readNullableString(),
                in.readLong(),
                in.readNullableString()));
  }
}
