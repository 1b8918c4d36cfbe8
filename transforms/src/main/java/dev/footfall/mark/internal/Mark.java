package dev.footfall.mark.internal;

import dev.footfall.codec.Codec;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.Visitor;
import dev.footfall.fold.Outlet;
import dev.footfall.touch.TrafficSource;

/**
 * One to add to a day's count. Because rules emit these, distinct counts become plain sums.
 *
 * @param kind what is counted
 * @param visitor whose it is
 * @param day the local epoch day
 * @param source for {@link Kind#CHANNEL}, where the session came from
 */
public record Mark(Kind kind, Visitor visitor, int day, TrafficSource source) {
  public static final Outlet<Mark> OUTLET = new Outlet<>("marks", MarkCodec.INSTANCE);

  public Mark(Kind kind, Visitor visitor, int day) {
    this(kind, visitor, day, TrafficSource.DIRECT);
  }

  public static Mark ofChannel(Visitor visitor, int day, TrafficSource source) {
    return new Mark(Kind.CHANNEL, visitor, day, source);
  }

  /** What is counted. */
  public enum Kind {
    /** A visitor's first site event of the day. */
    VISITOR,
    /** A session's first event. */
    SESSION,
    /** A session's first event of the day. */
    ACTIVE_SESSION,
    /** A session closed with one event. */
    BOUNCE,
    /** A session closed with only pings. It adds nothing, but while open it could yet bounce. */
    NO_BOUNCE,
    /** A session whose source is settled. */
    CHANNEL
  }

  private enum MarkCodec implements Codec<Mark> {
    INSTANCE;

    @Override
    public void encode(Mark mark, Encoder out) {
      out.writeByte(mark.kind().ordinal());
      Visitor.CODEC.encode(mark.visitor(), out);
      out.writeLong(mark.day());
      mark.source().encode(out);
    }

    @Override
    public Mark decode(Decoder in) {
      return new Mark(
          Kind.values()[in.readByte()],
          Visitor.CODEC.decode(in),
          in.readInt(),
          TrafficSource.decode(in));
    }
  }
}
