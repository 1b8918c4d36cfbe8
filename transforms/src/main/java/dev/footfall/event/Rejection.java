package dev.footfall.event;

import dev.footfall.codec.Codec;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import java.io.Serializable;

/**
 * A row that was not used.
 *
 * @param source the file, or the topic and partition
 * @param line the line on which the row starts, from 1, or its offset
 * @param reason one of a closed set, such as {@code bad_time}
 * @param detail what was wrong, in words
 * @param raw the row as it was read
 */
public record Rejection(String source, long line, String reason, String detail, String raw)
    implements Serializable {
  /** Encodes rejections. */
  public static final Codec<Rejection> CODEC = RejectionCodec.INSTANCE;

  private enum RejectionCodec implements Codec<Rejection> {
    INSTANCE;

    @Override
    public void encode(Rejection value, Encoder out) {
      out.writeString(value.source());
      out.writeLong(value.line());
      out.writeString(value.reason());
      out.writeString(value.detail());
      out.writeString(value.raw());
    }

    @Override
    public Rejection decode(Decoder in) {
      return new Rejection(
          in.readString(), in.readLong(), in.readString(), in.readString(), in.readString());
    }
  }
}
