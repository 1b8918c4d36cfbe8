package dev.footfall.event;

import dev.footfall.codec.Codec;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Whose events are folded together: an id within an account. Rows with no visitor are folded by
 * order, so that an order's lines still meet, and have a stand-in that is not {@code known}.
 *
 * @param account the report suite, app or advertiser
 * @param key the visitor id as written, or what a stand-in's rows share
 * @param known whether the key is a visitor id
 */
public record Visitor(String account, String key, boolean known) implements Serializable {
  /** Encodes visitors. */
  public static final Codec<Visitor> CODEC = VisitorCodec.INSTANCE;

  /** The visitor id, or null for a stand-in. */
  public @Nullable String id() {
    return known ? key : null;
  }

  private enum VisitorCodec implements Codec<Visitor> {
    INSTANCE;

    @Override
    public void encode(Visitor visitor, Encoder out) {
      out.writeString(visitor.account());
      out.writeString(visitor.key());
      out.writeBoolean(visitor.known());
    }

    @Override
    public Visitor decode(Decoder in) {
      return new Visitor(in.readString(), in.readString(), in.readBoolean());
    }
  }
}
